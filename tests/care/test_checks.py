from streamhmm.home import HOUR, MINUTE, Episode, SensorStatus, State
from streamhmm.routines import Today
from tests.care.story import FLAT, Story, at, days, ordinary, pulse, row, until


def after(count, **settings):
    """In bed at the end of so many ordinary days."""
    return Story(**settings).tell(days(0, count))


def tossing(day, stop):
    turns = [f"{hour}:00" for hour in range(stop)]
    return [each for clock in turns for each in row(day, clock, "bed", "off") + row(day, clock, "bed", "on")]


def test_still_in_bed_is_noticed_although_the_mat_shows_life():
    story = after(25).tell(tossing(25, 14))
    (alert,) = story.raised()
    assert (alert.kind, alert.time) == ("still_in_bed", at(25, "09:30"))
    story.tell(row(25, "14:00", "bed", "off") + pulse(25, "14:02", "toilet"))
    assert story.cleared("still_in_bed") == [at(25, "14:02")]


def test_the_time_to_be_up_can_be_set():
    story = after(1, limits={"up_by": "08:15"}).tell(then=at(1, "09:00"))
    assert [(alert.kind, alert.time) for alert in story.raised()] == [("still_in_bed", at(1, "08:15"))]


def test_a_long_bed_exit_at_night_is_told_and_a_short_one_is_not():
    story = after(10).tell(row(10, "01:00", "bed", "off") + row(10, "01:20", "bed", "on"))
    story.tell(row(10, "03:00", "bed", "off") + row(10, "04:30", "bed", "on"))
    assert [(alert.kind, alert.time) for alert in story.raised()] == [("long_bed_exit", at(10, "04:00"))]
    assert story.cleared("long_bed_exit") == [at(10, "04:30")]


def test_a_long_bathroom_visit():
    story = after(10).tell(until(ordinary(10), 10, "07:35")).tell(pulse(10, "09:00", "hall"))
    assert [(alert.kind, alert.time) for alert in story.raised()] == [
        ("long_bathroom_visit", at(10, "08:35"))
    ]
    assert story.cleared("long_bathroom_visit") == [at(10, "09:00")]


def test_no_bathroom_alert_where_leaving_it_would_go_unseen():
    sensors = {name: FLAT[name] for name in ("door", "bed", "fridge", "toilet")}
    assert Story(sensors).tell(until(ordinary(0), 0, "07:35"), at(0, "11:00")).changes == []


def night_walk(day):
    leaving = row(day, "02:00", "bed", "off") + pulse(day, "02:10", "door")
    return leaving + pulse(day, "03:00", "door") + row(day, "03:05", "bed", "on")


def test_leaving_at_night_is_told_until_it_is_a_habit():
    story = after(5)
    for day in range(5, 10):
        story.tell(night_walk(day) + ordinary(day))
    assert [alert.time for alert in story.raised("night_exit")] == [at(d, "02:25") + 10 for d in (5, 6)]
    assert story.cleared("night_exit") == [at(5, "03:00"), at(6, "03:00")]


def test_coming_home_at_night_is_not_leaving():
    evening = until(days(0, 3), 2, "21:00") + pulse(2, "21:10", "door") + pulse(3, "01:00", "door")
    assert Story().tell(evening, at(3, "02:00")).changes == []


def test_a_day_without_the_fridge():
    story = after(5).tell(days(5, 7, without=["fridge"]) + ordinary(7))
    (alert,) = story.raised("fridge_unused")
    assert at(5, "19:10") < alert.time < at(5, "20:00")
    assert story.cleared("fridge_unused") == [at(7, "08:10")]


def test_a_holiday_blames_neither_the_fridge_nor_the_sensors():
    back = [each for each in days(40, 42) if each.time >= at(40, "10:50")]
    assert Story().tell(until(days(0, 21), 20, "10:30") + back).kinds == ["inactivity"]


def test_doors_left_open_are_told_each_by_name():
    story = Story(limits={"fridge_open_minutes": 3}).tell(until(ordinary(0), 0, "09:00"))
    story.tell(
        row(0, "09:10", "fridge", "on") + row(0, "09:11", "door", "on") + row(0, "10:00", "door", "off")
    )
    assert [(alert.subject, alert.time) for alert in story.raised("left_open")] == [
        ("fridge", at(0, "09:13")),
        ("door", at(0, "09:31")),
    ]
    assert [alert.subject for alert in story.carer.active] == ["fridge"]


def test_a_contact_wired_backwards_is_not_left_open_after_every_use():
    flip = {State.ON: State.OFF, State.OFF: State.ON}
    readings = [
        each._replace(state=flip[each.state]) if each.sensor == "fridge" else each for each in days(0, 9)
    ]
    assert Story().tell(readings).kinds == ["left_open"]


def test_a_silent_sensor_is_judged_by_its_own_standards():
    weekly = [each for day in range(0, 50, 7) for each in pulse(day, "12:30", "washer")]
    story = Story(FLAT | {"washer": {"kind": "appliance"}})
    story.tell(days(0, 30) + days(30, 40, without=["cups"]) + days(40, 50) + weekly)
    (alert,) = story.raised()
    assert (alert.kind, alert.subject) == ("sensor_silent", "cups")
    assert at(32, "00:00") < alert.time < at(33, "00:00")
    assert story.carer.active == []


def test_a_mat_is_stuck_only_if_life_goes_on_elsewhere():
    sat_down = until(days(0, 6), 5, "14:00") + row(5, "14:05", "sofa", "on")
    assert Story().tell(sat_down, at(9, "00:00")).kinds == ["inactivity"]
    later = [each for each in days(5, 12, without=["sofa"]) if each.time > at(5, "14:05")]
    assert Story().tell(sat_down + later).kinds == ["sensor_stuck"]


def test_a_low_battery_is_told_once_although_it_wavers():
    story = after(1)
    for minute, percent in enumerate([40, 14, 17, None, 15, 100]):
        status = SensorStatus(State.OFF, "mqtt")
        low = SensorStatus(State.OFF, "mqtt", battery_percent=percent)
        story.carer.read_batteries(dict.fromkeys(FLAT, status) | {"door": low})
        story.tell(then=at(1, f"00:{minute}"))
    assert [(alert.subject, alert.cleared) for alert in story.changes] == [
        ("door", None),
        ("door", at(1, "00:04")),
    ]


def test_an_unusual_day_is_told_once_and_not_when_a_sensor_was_down():
    def judge(now):
        fields = {"unusual": now > at(2, "13:00"), "reason": "Odd."}
        return Today(**dict.fromkeys(Today._fields) | fields)

    outage = row(3, "09:10", "door", "unavailable") + row(3, "09:30", "door", "off")
    story = Story(judge=judge).tell(days(0, 4) + outage)
    assert [(alert.message, alert.time) for alert in story.raised("unusual_day")] == [
        ("Odd.", at(2, "16:20"))
    ]
    assert story.cleared("unusual_day") == [at(3, "00:00")]


def live(story, first, stop, hours_out):
    for day in range(first, stop):
        turns = [("07:30", 0, "idle"), ("08:10", 0, "tea"), ("08:30", 0, "idle"), ("10:00", 0, "walk")]
        turns += [("10:00", hours_out(day) * HOUR + day % 3 * 10 * MINUTE, "idle"), ("23:00", 0, "nap")]
        story.tell(
            ordinary(day), episodes=[Episode(at(day, c) + late, None, name) for c, late, name in turns]
        )
    return story


def test_a_decline_over_months_is_told_and_stays_until_the_baseline_is_pinned_anew():
    story = live(Story(), 0, 150, lambda day: max(0.5, 3 - day / 50))
    (alert,) = story.raised()
    assert (alert.kind, alert.subject) == ("slow_change", "outings")
    assert "hours out a day of late, against 2.9" in alert.message
    assert story.restart().tell().carer.active == [alert]
    story.carer.pin_baseline()
    assert live(story, 150, 180, lambda day: 0.5).raised() == [alert]
    assert story.carer.active == []


def test_a_lost_door_sensor_is_no_decline_in_outings():
    story = live(Story(FLAT | {"back": {"kind": "entrance"}}, off=["sensor_silent"]), 0, 15, lambda day: 3)
    story.tell(row(14, "23:30", "back", "unavailable"))
    assert live(story, 15, 70, lambda day: 0.1).kinds == ["outage"]
