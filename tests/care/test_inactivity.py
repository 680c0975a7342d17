from datetime import date

import pytest

from streamhmm.home import DAY, HOUR, MINUTE, Reading, State
from tests.care.story import FLAT, Story, at, days, ordinary, pulse, row, until


def collapse(day, clock="14:00", **settings):
    return Story(**settings).tell(until(days(0, day + 1), day, clock))


def delay(story, since):
    (alert,) = story.tell(then=since + 2 * DAY).raised("inactivity")
    return alert.time - since


def test_ordinary_weeks_raise_nothing():
    assert Story().tell(days(0, 60)).changes == []


@pytest.mark.parametrize("day", [0, 3, 30])
def test_a_collapse_by_day_is_told_once_within_three_hours_and_cleared_by_life(day):
    story = collapse(day)
    assert 2 * HOUR < delay(story, at(day, "14:00")) <= 3 * HOUR + MINUTE
    assert story.kinds == ["inactivity"]
    assert "The last was hall at 14:00" in story.raised()[0].message
    story.tell(pulse(day + 2, "15:00", "hall"))
    assert story.cleared("inactivity") == [at(day + 2, "15:00")]


def test_a_fall_after_answering_the_door_counts_as_not_back():
    story = collapse(30).tell(pulse(30, "14:20", "door"))
    assert delay(story, at(30, "14:20")) == pytest.approx(6 * HOUR, abs=MINUTE)
    assert "not back by the usual time" in story.raised()[0].message


def test_a_fall_on_coming_home_is_not_taken_for_going_out():
    story = collapse(30).tell(pulse(30, "14:20", "door") + pulse(30, "16:00", "door"))
    assert delay(story, at(30, "16:00")) < 3 * HOUR


@pytest.mark.parametrize(
    "leaving",
    [
        pulse(30, "14:20", "door", 18 * MINUTE),
        pulse(30, "14:20", "door", 90) + pulse(30, "14:21", "cups"),
        pulse(30, "14:20", "door") + pulse(30, "14:25", "door"),
    ],
    ids=["held open", "fetching something", "back for the keys"],
)
def test_a_slow_departure_is_still_a_departure(leaving):
    assert collapse(30).tell(leaving, at(30, "20:00")).changes == []


def test_a_misfire_in_the_empty_home_does_not_bring_them_back():
    story = collapse(30).tell(pulse(30, "14:20", "door") + pulse(30, "15:30", "hall"), at(30, "20:00"))
    assert story.changes == []


def quiet_afternoon(day):
    return [each for each in ordinary(day) if not at(day, "14:01") < each.time < at(day, "18:59")]


def test_a_habit_is_learned_for_its_own_time_of_day_only():
    story = Story().tell([each for day in range(25) for each in quiet_afternoon(day)])
    assert [alert.time // DAY for alert in story.raised()] == [at(0, "17:00") // DAY, at(1, "18:00") // DAY]
    story.changes.clear()
    assert delay(story.tell(until(ordinary(25), 25, "09:00")), at(25, "09:00")) < 3 * HOUR


def test_skipped_dates_are_not_learned_from_even_when_marked_afterwards():
    past = days(0, 25) + quiet_afternoon(25) + quiet_afternoon(26) + until(ordinary(27), 27, "14:00")
    delays = []
    for skipped in ([], [date(2025, 5, 2), date(2025, 5, 3)]):
        story = Story().tell(past)
        story.carer.heed([], skipped)
        story.changes.clear()
        delays.append(delay(story, at(27, "14:00")))
    assert delays[0] > 5 * HOUR > 3 * HOUR > delays[1]


def test_a_set_limit_replaces_the_learned_one():
    assert delay(collapse(3, limits={"up_hours": 1.5}), at(3, "14:00")) == 90 * MINUTE + 10


def test_pets_phones_repeats_and_machines_finishing_are_no_sign_of_life():
    others = {"cat": {"kind": "motion", "pets": True}, "phone": {"kind": "presence"}}
    story = collapse(3, sensors=FLAT | others | {"washer": {"kind": "appliance"}})
    noise = row(3, "14:00", "washer", "on") + row(3, "16:00", "washer", "off")
    for clock in ("15:00", "16:00", "16:50"):
        noise += pulse(3, clock, "cat") + pulse(3, clock, "phone") + row(3, clock, "hall", "off")
    assert delay(story.tell(noise), at(3, "14:00")) <= 3 * HOUR + MINUTE


def test_a_phone_that_stays_at_home_shows_that_the_door_was_only_answered():
    story = collapse(3, sensors=FLAT | {"phone": {"kind": "presence"}})
    story.tell(row(3, "14:10", "phone", "on") + pulse(3, "14:20", "door"))
    assert delay(story, at(3, "14:20")) <= 3 * HOUR + MINUTE


def test_a_chattering_sensor_cannot_hide_a_collapse_for_long():
    chatter = [
        Reading(at(3, "14:05") + 30 * n, "hall", State.OFF if n % 2 else State.ON) for n in range(2000)
    ]
    story = collapse(3).tell(chatter)
    assert story.kinds == ["sensor_stuck", "inactivity"]
    assert story.raised("inactivity")[0].time < at(3, "21:10")
    assert story.cleared("inactivity") == []


@pytest.mark.parametrize("lost", [list(FLAT), ["hall"], ["door", "fridge", "cups"]])
def test_an_outage_of_the_sensors_that_would_see_them_is_only_an_outage(lost):
    story = collapse(10).tell([each for name in lost for each in row(10, "14:30", name, "unavailable")])
    assert story.tell(then=at(13, "12:00")).kinds == ["outage"]
    assert story.raised()[0].time == at(10, "14:45")
    story.tell([each for name in lost for each in row(13, "12:00", name, "off")], at(13, "14:30"))
    assert (story.kinds, story.cleared("outage")) == (["outage"], [at(13, "12:00")])


def test_nights_unseen_by_a_lost_bed_sensor_raise_nothing_about_the_person():
    story = collapse(30).tell(row(30, "14:30", "bed", "unavailable"))
    story.tell(each for each in days(30, 80, without=["bed"]) if each.time > at(30, "14:30"))
    assert story.kinds == ["outage"]


def test_one_lost_cupboard_does_not_switch_the_watch_off():
    story = collapse(10).tell(row(10, "14:01", "cups", "unavailable"))
    assert delay(story, at(10, "14:00")) <= 3 * HOUR + MINUTE


def test_restarts_of_a_minute_do_not_wipe_out_the_quiet():
    story = collapse(10)
    for hour in (15, 16):
        story.tell([each for name in FLAT for each in row(10, f"{hour}:00", name, "unavailable")])
        story.tell([each for name in FLAT for each in row(10, f"{hour}:01", name, "off")])
    assert delay(story, at(10, "14:00")) <= 3 * HOUR + MINUTE


def test_an_outage_does_not_clear_an_alert_about_the_person():
    story = collapse(10).tell([each for name in FLAT for each in row(10, "18:00", name, "unavailable")])
    story.tell([each for name in FLAT for each in row(10, "20:00", name, "off")], at(11, "12:00"))
    assert [alert.kind for alert in story.carer.active] == ["inactivity"]
