from datetime import date
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from streamhmm.home import DAY, HOUR, UNKNOWN, Episode, day_bounds, local_date
from streamhmm.routines import DayWatch, next_review
from streamhmm.routines.days import Doing, hourly
from streamhmm.routines.library import learn_routines
from streamhmm.routines.timeline import MISSING
from streamhmm.simulation import FLAT, simulate

UTC = ZoneInfo("UTC")


def day_of(midnight, *changes):
    """Episodes from (hour, activity) pairs."""
    ends = [hour for hour, _ in changes[1:]] + [24]
    return [
        Episode(midnight + hour * HOUR, midnight + end * HOUR, activity)
        for (hour, activity), end in zip(changes, ends, strict=True)
    ]


@pytest.fixture(scope="module")
def routines(worker, episodes):
    return learn_routines(episodes, {}, UTC, worker.midnight(28))


def test_a_worker_has_two_kinds_of_day_and_later_days_are_told_apart(worker, episodes, routines):
    assert routines.names == ["weekday out", "weekend at home"]
    assert routines.day_groups == [0, 0, 0, 0, 0, 1, 1]
    later = [routines.today(episodes, {}, UTC, worker.midnight(day) + 20 * HOUR) for day in range(28, 42)]
    assert [today.kind for today in later] == 2 * (5 * ["weekday out"] + 2 * ["weekend at home"])
    assert later[0].description == "Up at about 07:00, out from 08:00 to 17:00."
    assert not any(today.unusual for today in later)


def test_days_that_are_all_alike_make_one_kind():
    flat = simulate(FLAT, days=28, seed=3)
    assert learn_routines([Episode(*label) for label in flat.labels], {}, UTC, flat.end).names == [
        "ordinary day"
    ]


def test_kinds_that_differ_only_in_rising_say_so():
    days = [
        day_of(n * DAY, (0, "sleeping"), (11 if n % 2 else 6, "idle"), (23, "sleeping")) for n in range(28)
    ]
    routines = learn_routines([episode for day in days for episode in day], {}, UTC, 28 * DAY)
    assert sorted(routines.names) == ["day at home, up early", "day at home, up late"]


def test_a_week_is_needed(worker, episodes):
    assert learn_routines(episodes, {}, UTC, worker.midnight(6)) is None
    assert learn_routines(episodes, {}, UTC, worker.midnight(7))


def test_the_calendar_guesses_first_and_the_day_itself_overrules_it(worker, routines):
    monday = worker.midnight(28)
    day_off = day_of(monday, (0, "sleeping"), (8, "relaxing"))
    assert routines.today(day_off, {}, UTC, monday + 60).kind == "weekday out"
    assert routines.today(day_off, {}, UTC, monday + 15 * HOUR).kind == "weekend at home"
    assert not routines.today(day_off, {}, UTC, monday + 15 * HOUR).unusual


def test_a_day_in_bed_is_unusual_under_any_name_and_says_why(worker, routines):
    monday = worker.midnight(28)
    in_bed = [Episode(monday, None, "kip")]
    assert routines.today(in_bed, {"kip": "sleeping"}, UTC, monday + 5 * HOUR).unusualness < 0.5
    today = routines.today(in_bed, {"kip": "sleeping"}, UTC, monday + 15.5 * HOUR)
    assert (today.unusual, today.unusualness) == (True, 1)
    assert today.reason == "Asleep from 07:00 to 15:00, when usually out."


def test_an_outage_is_no_evidence(worker, routines):
    monday = worker.midnight(28)
    today = routines.today(day_of(monday, (0, "sleeping"), (3, UNKNOWN)), {}, UTC, monday + 22 * HOUR)
    assert (today.kind, today.unusual, today.reason) == ("weekday out", False, "")
    assert today.unusualness < 0.5


def test_days_lost_to_an_outage_are_not_learned_from(worker, episodes):
    kept = [e for e in episodes if not worker.midnight(7) < e.end < worker.midnight(14) + 12 * HOUR]
    routines = learn_routines(kept, {}, UTC, worker.midnight(28))
    assert routines.names == ["weekday out", "weekend at home"]
    assert len(routines.past_surprises) == 21


@pytest.mark.parametrize("day", [date(2026, 3, 29), date(2026, 10, 25)])
def test_hours_follow_the_wall_clock_across_daylight_saving(day):
    zone = ZoneInfo("Europe/Madrid")
    midnight, end = day_bounds(day, zone)
    episodes = [Episode(midnight, end - 16 * HOUR, "sleeping"), Episode(end - 16 * HOUR, None, "away")]
    expected = [Doing.ASLEEP] * 8 + [Doing.OUT] * 15 + [MISSING]
    assert hourly(episodes, {}, [day], zone, end - 60).tolist() == [expected]


def test_reviews_come_a_quarter_past_each_local_hour_and_at_midnight():
    zone = ZoneInfo("Asia/Kolkata")
    times = [day_bounds(date(2026, 1, 1), zone)[0]]
    for _ in range(25):
        times.append(next_review(times[-1], zone))
    assert (np.diff(times) / HOUR).tolist() == [0.25, *[1] * 23, 0.75]


def test_a_replay_learns_as_it_goes_and_flags_only_the_odd_day(worker, episodes):
    odd = worker.midnight(30)
    lived = [e._replace(end=min(e.end, odd)) for e in episodes if e.start < odd] + day_of(
        odd, (0, "sleeping")
    )
    watch, flagged = DayWatch(UTC, {}), set()
    for episode in lived:
        watch.follow([episode._replace(end=None)], episode.start)
        for now in np.arange(episode.start, episode.end, 1800):
            if (today := watch.follow([], now)) and today.unusual:
                flagged.add(local_date(now, UTC))
        watch.follow([episode], episode.end - 1)
    assert flagged == {local_date(odd, UTC)}
