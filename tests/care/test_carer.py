import random
import zlib

import pytest

from streamhmm.care import AlertKind, Memory, Silence, replay_alerts
from streamhmm.care.summary import summarise
from streamhmm.home import DAY, HOUR, Episode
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


@pytest.mark.parametrize("data", [b"junk", zlib.compress(b'{"version": 2}'), zlib.compress(b"[")])
def test_damaged_or_newer_memory_is_refused(data):
    with pytest.raises(ValueError, match=r"."):
        Memory.from_bytes(data)


def test_a_snooze_clears_and_the_alert_returns_if_it_still_holds():
    story = Story().tell(until(ordinary(0), 0, "14:00"), at(0, "18:00"))
    story.carer.heed([Silence(at(0, "18:00"), at(0, "20:00"), AlertKind.INACTIVITY)], [])
    story.tell(then=at(0, "21:00"))
    assert story.cleared("inactivity") == [at(0, "18:00")]
    assert story.raised()[-1].time == at(0, "20:00")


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
