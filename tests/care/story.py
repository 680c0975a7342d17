"""A small flat, ordinary days in it, and a carer to tell them to."""

from datetime import datetime
from zoneinfo import ZoneInfo

from streamhmm.care import Carer, Memory
from streamhmm.config import Config
from streamhmm.home import DAY, HOUR, MINUTE, BuiltIn, Reading, State

ZONE = ZoneInfo("Europe/Madrid")
MIDNIGHT = datetime(2025, 4, 7, tzinfo=ZONE).timestamp()  # half a year before the clocks change
FLAT = {
    "door": {"kind": "entrance"},
    "bed": {"kind": "bed", "room": "bedroom"},
    "fridge": {"kind": "fridge", "room": "kitchen"},
    "sofa": {"kind": "seat", "room": "living"},
    "hall": {"kind": "motion", "room": "hall"},
    "toilet": {"kind": "toilet", "room": "bathroom"},
    "cups": {"kind": "cupboard", "room": "kitchen"},
}
MEANINGS = {"nap": BuiltIn.SLEEPING, "tea": BuiltIn.COOKING, "walk": BuiltIn.AWAY}


def at(day, clock):
    hour, minute = map(int, clock.split(":"))
    return MIDNIGHT + day * DAY + hour * HOUR + minute * MINUTE


def row(day, clock, sensor, state):
    return [Reading(at(day, clock), sensor, State(state))]


def pulse(day, clock, sensor, seconds=10):
    return [Reading(at(day, clock), sensor, State.ON), Reading(at(day, clock) + seconds, sensor, State.OFF)]


def ordinary(day, without=()):
    """Up at 07:30, about the flat every hour, and in bed at 23:00."""
    readings = row(day, "07:30", "bed", "off") + pulse(day, "07:35", "toilet") + pulse(day, "07:40", "hall")
    for hour in range(8, 23):
        readings += pulse(day, f"{hour}:00", "hall")
    for clock in ("08:10", "13:10", "19:10"):
        readings += pulse(day, clock, "fridge")
    readings += pulse(day, "08:15", "cups") + pulse(day, "20:10", "sofa", 30 * MINUTE)
    readings += pulse(day, "10:30", "door") + pulse(day, "10:50", "door") + row(day, "23:00", "bed", "on")
    return sorted(each for each in readings if each.sensor not in without)


def days(first, stop, without=()):
    return [reading for day in range(first, stop) for reading in ordinary(day, without)]


def until(readings, day, clock):
    return [each for each in readings if each.time <= at(day, clock) + MINUTE]


class Story:
    def __init__(self, sensors=FLAT, judge=lambda now: None, **alerts):
        self.config = Config.model_validate({"timezone": ZONE.key, "sensors": sensors, "alerts": alerts})
        self.judge = judge
        self.carer = Carer(self.config.home, self.config.alerts, judge, Memory())
        self.changes = []

    def tell(self, readings=(), then=None, episodes=()):
        ordered = sorted(readings, key=lambda reading: reading.time)
        self.changes += self.carer.observe(ordered, episodes, MEANINGS, then)
        return self

    def restart(self, sensors=None):
        if sensors:
            self.config = Story(sensors).config
        memory = Memory.from_bytes(self.carer.memory.to_bytes())
        self.carer = Carer(self.config.home, self.config.alerts, self.judge, memory, self.carer.active)
        return self

    def raised(self, kind=None):
        return [each for each in self.changes if each.cleared is None and kind in (None, each.kind)]

    def cleared(self, kind):
        return [each.cleared for each in self.changes if each.cleared and each.kind == kind]

    @property
    def kinds(self):
        return [each.kind for each in self.raised()]
