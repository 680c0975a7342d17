import random
import zlib

import pytest

from streamhmm.care import AlertKind, Carer, Memory, Silence, replay_alerts
from streamhmm.care.summary import summarise
from streamhmm.config import Config
from streamhmm.home import DAY, HOUR, MINUTE, Episode, Reading, State
from streamhmm.recognition import day_one_model
from tests.care.story import FLAT, Story, at, days, ordinary, pulse, row, until


def eventful(seed):
    """Ordinary days with hours cut out of them, and outages."""
    chance = random.Random(seed)
    readings = days(0, 20)
    for _ in range(12):
        start = at(0, "00:00") + chance.uniform(0, 20 * DAY)
        end = start + chance.uniform(0, 12 * HOUR)
        readings = [each for each in readings if not start < each.time < end]
    for _ in range(4):
        readings += row(chance.randrange(20), "12:30", chance.choice(list(FLAT)), "unavailable")
    return sorted(readings)


@pytest.mark.parametrize("seed", range(4))
def test_alerts_do_not_depend_on_chunks_ticks_or_restarts(seed):
    readings, chance = eventful(seed), random.Random(seed)
    whole, piecemeal = Story().tell(readings), Story().tell(readings[:1])
    for reading in readings[1:]:
        piecemeal.tell(then=chance.uniform(piecemeal.carer.memory.clock, reading.time))
        if chance.random() < 0.05:
            piecemeal.restart()
        piecemeal.tell([reading])
    assert len(set(whole.kinds)) >= 2
    exact = [[a for a in story.changes if not a.kind.startswith("sensor")] for story in (whole, piecemeal)]
    assert exact[0] == exact[1]


def test_replay_gives_the_carers_alerts_and_a_repeated_row_moves_the_clock():
    readings = until(days(0, 4), 3, "14:00") + row(3, "20:00", "hall", "off")
    story = Story().tell(readings)
    model = day_one_model(story.config.home)
    assert story.kinds == ["inactivity"]
    assert list(replay_alerts(model, None, readings)) == story.raised()


def test_a_gap_of_centuries_takes_a_handful_of_looks():
    looks = []
    story = Story(judge=looks.append).tell(until(ordinary(0), 0, "14:00") + pulse(200_000, "12:00", "hall"))
    assert story.kinds == ["inactivity"]
    assert len(looks) <= 3


def test_memory_stops_growing():
    story = Story().tell(days(0, 60))
    size = len(zlib.decompress(story.carer.memory.to_bytes()))
    assert len(zlib.decompress(story.tell(days(60, 200)).carer.memory.to_bytes())) < 1.05 * size


DAMAGED = [
    b"[",
    b'{"version": 2}',
    b'{"knowledge": {"marks": {"life": "never"}}}',
    b'{"knowledge": {"marks": {"meals": 1000000000000000000000}}}',
    b'{"knowledge": {"records": {"bed": []}}}',
]


@pytest.mark.parametrize("data", [b"junk", *map(zlib.compress, DAMAGED)])
def test_damaged_or_newer_memory_is_refused(data):
    with pytest.raises(ValueError, match=r"."):
        Memory.from_bytes(data)


def test_a_snooze_clears_and_the_alert_returns_if_it_still_holds():
    story = Story().tell(until(ordinary(0), 0, "14:00"), at(0, "18:00"))
    story.carer.heed([Silence(at(0, "18:00"), at(0, "20:00"), AlertKind.INACTIVITY)], [])
    story.tell(then=at(0, "21:00"))
    assert story.cleared("inactivity") == [at(0, "18:00")]
    assert story.raised()[-1].time == at(0, "20:00")


def test_snoozing_inactivity_does_not_set_off_what_it_was_holding_back():
    story = Story().tell(until(ordinary(0), 0, "14:00") + row(0, "14:05", "fridge", "on"))
    story.carer.heed([Silence(at(0, "14:05"), at(0, "19:00"), AlertKind.LEFT_OPEN)], [])
    story.tell(then=at(0, "20:00"))
    assert story.kinds == ["inactivity"]
    snooze = [Silence(at(0, "20:00"), at(1, "04:00"), AlertKind.INACTIVITY)]
    story.carer.heed(snooze, [])
    story.tell(then=at(0, "21:00")).restart().carer.heed(snooze, [])
    story.tell(then=at(0, "22:00"))
    assert story.kinds == ["inactivity"]
    story.tell(pulse(0, "22:00", "hall"), at(0, "23:00"))
    assert story.kinds == ["inactivity", "left_open"]


def test_inactivity_that_was_snoozed_before_it_was_told_holds_nothing_back():
    story = Story(limits={"fridge_open_minutes": 360}).tell(row(0, "12:00", "fridge", "on"))
    story.carer.heed([Silence(at(0, "12:00"), at(1, "12:00"), AlertKind.INACTIVITY)], [])
    assert story.tell(then=at(0, "23:00")).kinds == ["left_open"]


def test_a_pause_spares_equipment_alerts_and_expires_by_itself():
    story = Story().tell(until(ordinary(0), 0, "10:30"))
    story.carer.heed([Silence(at(0, "00:00"), at(7, "00:00"))], [])
    story.tell(row(2, "12:00", "cups", "unavailable"), at(9, "00:00"))
    assert [(each.kind, each.time) for each in story.raised()] == [
        ("outage", at(2, "12:15")),
        ("inactivity", at(7, "00:00")),
    ]


@pytest.mark.parametrize("settings", [{"enabled": False}, {"off": ["inactivity"]}])
def test_alerts_can_be_switched_off(settings):
    assert Story(**settings).tell(until(ordinary(0), 0, "14:00"), at(0, "23:00")).changes == []


def test_the_summary_speaks_of_the_users_own_activities_by_their_meanings():
    turns = [(0, "23:00", "nap"), (1, "07:30", "idle"), (1, "08:10", "tea"), (1, "08:30", "idle")]
    episodes = [Episode(at(day, clock), None, name) for day, clock, name in turns]
    readings = until(days(0, 2), 1, "09:00") + row(1, "09:00", "cups", "unavailable")
    story = Story().tell(readings, at(1, "09:30"), episodes)
    assert summarise(story.carer, at(1, "09:30")).splitlines() == [
        "Got up at 07:30.",
        "Got food or drink at 08:10.",
        "Not seen going out.",
        "Last sign of life: hall at 09:00.",
        "No word from cups since 09:00.",
    ]


def silent_cups():
    return Story().tell(days(0, 15) + days(15, 19, without=["cups"]))


def stuck_sofa():
    return Story().tell(row(0, "07:00", "sofa", "on") + days(0, 2, without=["sofa"]))


@pytest.mark.parametrize("make", [silent_cups, stuck_sofa])
def test_a_sensors_fault_is_not_told_again_when_its_source_blinks(make):
    story = make()
    (alert,), now = story.carer.active, story.carer.memory.clock
    record = story.carer.memory.knowledge.records[alert.subject]
    level = State.ON if record.on else State.OFF
    story.tell([Reading(now + 1, alert.subject, State.UNAVAILABLE)]).restart()
    story.tell([Reading(now + 30, alert.subject, level)], now + HOUR)
    assert story.changes == [alert]


def test_a_renamed_sensor_keeps_its_alert_and_its_habits():
    airings = [each for day in range(3) for each in pulse(day, "14:10", "door", 40 * MINUTE)]
    story = Story().tell(days(0, 3) + airings + row(2, "23:01", "fridge", "on"), at(2, "23:30"))
    story.changes.clear()
    others = {name: sensor for name, sensor in FLAT.items() if name not in ("door", "fridge")}
    renamed = {f"new {name}": FLAT[name] | {"formerly": [name]} for name in ("door", "fridge")}
    story.restart(others | renamed).tell(then=at(3, "07:00"))
    assert story.carer.facts.marks.seen_by == "new fridge"
    story.tell(row(3, "07:30", "bed", "off") + pulse(3, "07:40", "new door", 40 * MINUTE))
    assert story.changes == []
    story.tell(row(3, "08:30", "new fridge", "off"))
    assert story.cleared("left_open") == [at(3, "08:30")]


def test_a_removed_door_is_not_said_to_be_shut():
    story = Story().tell(row(0, "12:00", "fridge", "on"), at(0, "12:30"))
    story.restart({"bed": FLAT["bed"]}).tell(then=at(0, "12:31"))
    assert story.changes[-1].outcome == "That sensor is no longer configured."


def test_the_only_sensor_can_be_left_to_the_pets_and_then_chatter():
    story = Story({"hall": FLAT["hall"]}).tell(pulse(0, "08:00", "hall"))
    story.restart({"hall": FLAT["hall"] | {"pets": True}})
    story.tell([each for minute in range(8 * 60) for each in pulse(0, f"9:{minute}", "hall")])
    assert story.kinds == ["sensor_stuck"]


def test_pinning_twice_keeps_the_baseline():
    story = Story().tell(days(0, 5))
    story.carer.pin_baseline()
    pinned = dict(story.carer.memory.diary.baseline)
    story.carer.pin_baseline()
    assert story.carer.memory.diary.baseline == pinned != {}


def test_configured_and_built_in_meanings_count_although_the_model_lacks_them():
    config = Config.model_validate({"sensors": FLAT, "activities": {"siesta": {"means": "sleeping"}}})
    carer = Carer(config.home, config.alerts, lambda now: None, Memory())
    carer.observe([], [Episode(1, 2, "siesta"), Episode(2, 3, "cooking")], config.home.all_meanings({}))
    assert [span.activity for span in carer.memory.diary.between(1, 3)] == ["sleeping", "cooking"]


@pytest.mark.parametrize("seed", range(4))
def test_a_restart_of_the_daemon_clears_nothing_that_still_holds(seed):
    """It makes every sensor unavailable, and then gives each its level back."""
    story = Story(limits={"sensor_silent_hours": 12})
    for reading in eventful(seed):
        if story.tell(then=reading.time).carer.active:
            told = len(story.changes)
            up = [each for each in story.carer.facts.witnesses.values() if not each.record.down_since]
            levels = [
                Reading(reading.time, each.name, State.ON if each.record.on else State.OFF) for each in up
            ]
            story.tell([level._replace(state=State.UNAVAILABLE) for level in levels]).restart().tell(levels)
            for alert in (each for each in story.changes[told:] if each.cleared):
                assert alert.kind == "sensor_silent"  # which may be cleared up to an hour late
                assert story.carer.facts.witnesses[alert.subject].record.changed >= alert.time
        story.tell([reading])
    assert "sensor_silent" in story.kinds
