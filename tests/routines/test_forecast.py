import tracemalloc
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from streamhmm.home import DAY, HOUR, MINUTE, UNKNOWN, Belief, BuiltIn, Episode
from streamhmm.routines import Learned, learn_habits

UTC = ZoneInfo("UTC")
MEANINGS = {activity.value: activity for activity in BuiltIn}


def learn(episodes, now, meanings=MEANINGS):
    return learn_habits(episodes, list(meanings), meanings, UTC, now)


def ask(learned, now, activity, since):
    posterior = {name: float(name == activity) for name in learned.meanings}
    return learned.forecaster.forecast(
        Belief(now, activity, 1, posterior), Episode(since, None, activity), UTC
    )


@pytest.fixture(scope="module")
def learned(worker, episodes):
    return learn(episodes, worker.midnight(28))


def test_the_clock_and_the_calendar_say_when_an_absence_ends(worker, learned):
    monday = worker.midnight(28)
    morning, evening = (ask(learned, monday + hour * HOUR, "away", monday + 8 * HOUR) for hour in (10, 17))
    assert morning.in_60_minutes["away"] > 0.9
    assert evening.in_60_minutes["away"] < 0.4 < evening.in_15_minutes["away"]
    assert sum(evening.in_60_minutes.values()) == pytest.approx(1)
    saturday = worker.midnight(33)
    leaving = [ask(learned, day + 7.5 * HOUR, "idle", day + 7.4 * HOUR) for day in (monday, saturday)]
    assert leaving[0].in_60_minutes["away"] > 1.5 * leaving[1].in_60_minutes["away"]


def test_the_next_activity_is_neither_idle_nor_the_present_one():
    cycle = ["cooking", "idle", "cooking", "idle", "relaxing", "idle", "grooming"]
    learned = learn([Episode(n * HOUR, (n + 1) * HOUR, cycle[n % 7]) for n in range(24 * 7)], 7 * DAY)
    forecast = ask(learned, 8 * DAY, "cooking", 8 * DAY)
    assert forecast.next_activity == "relaxing"
    assert forecast.next_probability > 0.6


def test_age_counts_where_the_clock_says_nothing():
    length = 130 * MINUTE
    episodes = [Episode(n * length, (n + 1) * length, ("away", "idle")[n % 2]) for n in range(300)]
    learned, now = learn(episodes, 300 * length), 301 * length
    assert ask(learned, now, "away", now - 20 * MINUTE).in_15_minutes["away"] > 0.9
    assert ask(learned, now, "away", now - 125 * MINUTE).in_15_minutes["away"] < 0.3


def test_it_beats_no_change_and_the_usual_for_the_hour_on_later_days(worker, episodes, learned):
    starts, names = [episode.start for episode in episodes], list(MEANINGS)

    def going_on(time):
        return episodes[np.searchsorted(starts, time, side="right") - 1]

    def marks(times):
        return np.eye(len(names))[[names.index(going_on(time).activity) for time in times]]

    usual = marks(np.arange(worker.start, worker.midnight(28), 300)).reshape(28, 24, 12, -1).mean(axis=(0, 2))
    times = np.arange(worker.midnight(28), worker.midnight(41), 25 * MINUTE)
    forecasts = [ask(learned, time, going_on(time).activity, going_on(time).start) for time in times]
    for field, later in ("in_15_minutes", times + 15 * MINUTE), ("in_60_minutes", times + HOUR):
        ours = np.array([list(getattr(forecast, field).values()) for forecast in forecasts])
        guesses = ours, marks(times), usual[(later % DAY // HOUR).astype(int)]
        brier, *baselines = (((guess - marks(later)) ** 2).sum(axis=1).mean() for guess in guesses)
        assert brier < 0.85 * min(baselines)


def test_there_is_none_too_early_in_an_outage_or_for_other_activities(worker, episodes, learned):
    assert learn(episodes, worker.midnight(1)).forecaster is None
    assert learn([], worker.end).forecaster is None
    assert learn([Episode(0, 9 * DAY, UNKNOWN)], 9 * DAY)[2:] == (None, None)
    assert learned.forecaster.forecast(Belief(worker.end, UNKNOWN, 0, {}), None, UTC) is None
    assert learned.forecaster.forecast(Belief(worker.end, "piano", 1, {"piano": 1}), None, UTC) is None


def test_history_passes_to_the_activity_that_replaced_a_built_in_one(worker, episodes):
    learned = learn(episodes, worker.midnight(28), {"kip": BuiltIn.SLEEPING, "idle": BuiltIn.IDLE})
    assert ask(learned, worker.end + 2 * HOUR, "kip", worker.end).in_60_minutes["kip"] > 0.9


def test_what_is_learned_survives_storage(worker, episodes, learned):
    restored = Learned.from_bytes(learned.to_bytes())
    now = worker.midnight(30) + 17 * HOUR
    assert ask(restored, now, "away", now - HOUR) == ask(learned, now, "away", now - HOUR)
    assert restored.routines.today(episodes, {}, UTC, now) == learned.routines.today(episodes, {}, UTC, now)
    nothing = Learned(UTC, {}, None, None)
    assert Learned.from_bytes(nothing.to_bytes()) == nothing


def test_damaged_or_newer_documents_are_refused(learned, monkeypatch):
    content = learned.to_bytes()
    with pytest.raises(ValueError, match="damaged"):
        Learned.from_bytes(content[:-100])
    monkeypatch.setattr("streamhmm.routines.document.FORMAT_VERSION", 0)
    with pytest.raises(ValueError, match="format 1"):
        Learned.from_bytes(content)


def test_years_between_imported_history_and_the_first_run_cost_no_memory():
    days = [Episode(n * HOUR, (n + 1) * HOUR, ("away", "idle")[n % 2]) for n in range(72)]
    tracemalloc.start()
    learned = learn([Episode(-3650 * DAY, 0, UNKNOWN), *days], 3 * DAY)
    _, peak_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert learned.forecaster
    assert peak_bytes < 10e6
