from datetime import date

import pytest

from streamhmm.errors import UserError
from streamhmm.evaluation import cross_validation
from streamhmm.evaluation.cross_validation import evaluate
from streamhmm.evaluation.days import by_day
from streamhmm.evaluation.report import render_report
from streamhmm.evaluation.summary import figures, rows
from streamhmm.home import DAY, HOUR, Label, State, local_date
from streamhmm.learning import train
from streamhmm.simulation import THREE_SENSORS, simulate
from tests.history.samples import ZONE, at

SIMULATED = simulate(THREE_SENSORS, days=6, seed=1)
HOME = SIMULATED.home
NIGHTS = [label for label in SIMULATED.labels if label.activity == "sleeping"]


def test_training_never_sees_the_days_it_is_tested_on(monkeypatch):
    trained_on = []

    def spy(readings, labels, home):
        readings = list(readings)
        events = {local_date(r.time, home.zone) for r in readings if r.state is not State.UNAVAILABLE}
        trained_on.append(events | set(by_day(labels, home.zone)))
        return train(readings, labels, home)

    monkeypatch.setattr(cross_validation, "train", spy)
    dates = [day.date for day in evaluate(SIMULATED.readings, SIMULATED.labels, HOME).days]
    assert len(dates) == 6
    assert [sorted(set(dates) - seen) for seen in trained_on] == [dates[fold::5] for fold in range(5)]


def test_only_labelled_time_is_scored():
    scores = evaluate(SIMULATED.readings, NIGHTS, HOME).scores
    assert list(scores.labelled) == ["sleeping"]
    assert scores.precision("sleeping") == 1
    assert scores.recall("sleeping") > 0.9


def at_noon(days, seconds):
    noons = (SIMULATED.midnight(day) + 12 * HOUR + 5 for day in days)
    return [Label(noon, noon + seconds, "piano") for noon in noons]


def test_labels_after_the_last_event_do_not_crowd_out_the_others():
    labels = [*NIGHTS[:3], Label(SIMULATED.end + DAY, SIMULATED.end + 200 * DAY, "away")]
    assert evaluate(SIMULATED.readings, labels, HOME) == evaluate(SIMULATED.readings, NIGHTS[:3], HOME)


def test_a_few_seconds_of_labels_do_not_vouch_for_the_confidence():
    calibration = figures(evaluate(SIMULATED.readings, at_noon([1, 2], 1), HOME))[-1]
    assert calibration.value == "-"
    assert "an hour of labels" in calibration.meaning


@pytest.mark.parametrize("days", [[2], [0, 5]])
def test_an_activity_whose_days_are_held_out_together_cannot_be_judged(days):
    piano = rows(evaluate(SIMULATED.readings, sorted(NIGHTS + at_noon(days, HOUR)), HOME))[-1]
    assert (piano.activity, piano.found, piano.grade) == ("piano", 0, "label more days")


@pytest.mark.parametrize("labels", [[], NIGHTS[:1], [Label(0, 9 * DAY, "away")]])
def test_too_few_labelled_days_are_refused(labels):
    with pytest.raises(UserError, match="at least two days"):
        evaluate(SIMULATED.readings, labels, HOME)


def test_days_follow_daylight_saving():
    days = by_day([Label(at("2026-10-24T23:00"), at("2026-10-26T01:00"), "away")], ZONE)
    (longest,) = days[date(2026, 10, 25)]
    assert (len(days), longest.end - longest.start) == (3, 25 * HOUR)


def test_the_report_stands_alone_and_keeps_names_as_text():
    labels = [label._replace(activity='<script>"z"') for label in NIGHTS]
    page = render_report(evaluate(SIMULATED.readings, labels, HOME, max_days=2), HOME.zone)
    assert "&lt;script&gt;&#34;z&#34;" in page
    assert not any(text in page for text in ("<script", "src=", "href=", "url(", "@import"))
    assert "--sleeping:" in page
    assert page.count('class="lane"') == 4
