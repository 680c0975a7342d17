from streamhmm.home import DAY, HOUR, MINUTE, Episode, SensorStatus, State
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


def test_a_day_that_begins_late_is_judged_at_noon_all_the_same():
    looks = []
    late = row(1, "10:00", "bed", "off") + [each for each in ordinary(1) if each.time > at(1, "10:00")]
    Story(judge=looks.append).tell(ordinary(0) + late)
    assert looks == [at(1, clock) for clock in ("12:20", "16:20", "20:20")]


def live(story, first, stop, sleep=lambda day: 8, without=()):
    for day in range(first, stop):
        asleep = at(day, "23:00")
        woken = asleep + sleep(day) * HOUR + day % 3 * 10 * MINUTE
        story.tell(
            ordinary(day, without), episodes=[Episode(asleep, None, "nap"), Episode(woken, None, "idle")]
        )
    return story


def test_a_decline_over_months_is_told_and_stays_until_the_baseline_is_pinned_anew():
    story = live(Story(), 0, 150, lambda day: max(5, 8 - day / 40))
    (alert,) = story.raised()
    assert (alert.kind, alert.subject) == ("slow_change", "sleep")
    assert "hours of sleep a day of late, against 7.8" in alert.message
    assert story.restart().tell().carer.active == [alert]
    story.carer.pin_baseline()
    assert live(story, 150, 180, lambda day: 5).raised() == [alert]
    assert story.carer.active == []


def test_fewer_meals_and_outings_are_told_from_the_sensors_alone():
    def outing(day):
        return pulse(day, "15:05", "door") + pulse(day, "17:55", "door")

    before = [each for each in days(0, 30) if not 0 < (each.time - at(0, "15:05")) % DAY < 2.8 * HOUR]
    later = [each for each in days(30, 50) if not 0 <= (each.time - at(0, "13:10")) % DAY < MINUTE]
    story = Story().tell(before + [each for day in range(30) for each in outing(day)] + later)
    assert {alert.subject for alert in story.raised("slow_change")} == {"meals", "outings"}


def test_a_lost_bed_sensor_is_no_decline_in_sleep():
    story = live(Story(), 0, 30).tell(row(29, "23:30", "bed", "unavailable"))
    assert live(story, 30, 70, lambda day: 2, without=["bed"]).kinds == ["outage"]


def test_sensors_that_fail_together_make_one_alert_which_lasts_until_all_are_back():
    story = Story().tell(until(ordinary(0), 0, "09:00"))
    story.tell(row(0, "09:02", "cups", "unavailable") + row(0, "09:03", "fridge", "unavailable"))
    story.tell(row(0, "09:10", "door", "unavailable"))
    story.tell(row(0, "10:00", "cups", "off") + row(0, "10:30", "fridge", "off"))
    assert [alert.message.partition(".")[0] for alert in story.raised()] == [
        "No word from cups, fridge since 09:02",
        "No word from door since 09:10",
    ]
    assert story.cleared("outage") == [at(0, "10:30")]
