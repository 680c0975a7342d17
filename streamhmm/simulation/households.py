"""Who lives in each invented home, and what is fitted there."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import cycle
from zoneinfo import ZoneInfo

from streamhmm.home import Kind, Room, Sensor


@dataclass(frozen=True)
class Resident:
    rises: float = 7.3  # hours after midnight; meals and bedtime follow from it
    awake: float = 15.6  # hours
    works: bool = False  # out from Monday to Friday, and up later at weekends


@dataclass(frozen=True)
class Shift:
    """From `day` on, the whole routine slides `hours` later, in the course of `over_days`."""

    day: int
    hours: float
    over_days: int = 1
    retires: bool = False  # and nobody goes to work any more

    def applied(self, resident: Resident, day: int) -> Resident:
        if day < self.day:
            return resident
        later = self.hours * min((day - self.day + 1) / self.over_days, 1)
        return replace(resident, rises=resident.rises + later, works=resident.works and not self.retires)


@dataclass(frozen=True)
class Household:
    """Any sensors will do: they respond by kind and room. A cat sets off those marked `pets`."""

    sensors: Mapping[str, Sensor]
    residents: tuple[Resident, ...] = (Resident(),)
    motion_rate: float = 1.0  # scales how often motion sensors fire
    zone: ZoneInfo = ZoneInfo("UTC")  # noqa: RUF009 - zones are immutable


_THREE = {
    "front_door": Sensor(Kind.ENTRANCE, Room.HALL),
    "bed": Sensor(Kind.BED, Room.BEDROOM),
    "fridge": Sensor(Kind.FRIDGE, Room.KITCHEN),
}
_TWELVE = _THREE | {
    "cupboard": Sensor(Kind.CUPBOARD, Room.KITCHEN),
    "cooker": Sensor(Kind.APPLIANCE, Room.KITCHEN),
    "kitchen_motion": Sensor(Kind.MOTION, Room.KITCHEN),
    "sofa": Sensor(Kind.SEAT, Room.LIVING),
    "living_motion": Sensor(Kind.MOTION, Room.LIVING),
    "hall_motion": Sensor(Kind.MOTION, Room.HALL),
    "toilet": Sensor(Kind.TOILET, Room.BATHROOM),
    "basin": Sensor(Kind.SINK, Room.BATHROOM),
    "shower": Sensor(Kind.SHOWER, Room.BATHROOM),
}
_TWENTY = _TWELVE | {
    "kettle": Sensor(Kind.APPLIANCE, Room.KITCHEN),
    "cutlery_drawer": Sensor(Kind.CUPBOARD, Room.KITCHEN),
    "kitchen_tap": Sensor(Kind.SINK, Room.KITCHEN),
    "bathroom_door": Sensor(Kind.DOOR, Room.BATHROOM),
    "bathroom_motion": Sensor(Kind.MOTION, Room.BATHROOM),
    "bedroom_door": Sensor(Kind.DOOR, Room.BEDROOM),
    "bedroom_motion": Sensor(Kind.MOTION, Room.BEDROOM),
    "wardrobe": Sensor(Kind.CUPBOARD, Room.BEDROOM),
}
_SPARES = zip(range(180), cycle(name for name in _TWENTY if name != "bed"))
_WITH_CAT = {
    name: replace(sensor, pets=sensor.kind in (Kind.MOTION, Kind.BED, Kind.SEAT))
    for name, sensor in _TWELVE.items()
}
_PARTNERS = (Resident(rises=6.6, awake=16.0, works=True), Resident(rises=7.9, awake=15.7))

THREE_SENSORS = Household(_THREE)
FLAT = Household(_TWELVE)
WORKER = Household(_TWELVE, _PARTNERS[:1])
COUPLE = Household(_WITH_CAT, _PARTNERS)
COUPLE_WITH_PHONES = Household(_WITH_CAT | {f"phone_{n}": Sensor(Kind.PRESENCE) for n in (1, 2)}, _PARTNERS)
BUSY = Household(_TWENTY, motion_rate=6.6)  # about 2,500 events a day
MANSION = Household(_TWENTY | {f"{name}_{n}": _TWENTY[name] for n, name in _SPARES}, motion_rate=5.5)
