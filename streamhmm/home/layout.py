"""What is known of a home before any event."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from zoneinfo import ZoneInfo

from streamhmm.home.activities import BuiltIn


class Kind(StrEnum):
    BED = "bed"
    SEAT = "seat"
    ENTRANCE = "entrance"
    DOOR = "door"
    MOTION = "motion"
    FRIDGE = "fridge"
    CUPBOARD = "cupboard"
    APPLIANCE = "appliance"
    TOILET = "toilet"
    SHOWER = "shower"
    SINK = "sink"
    PRESENCE = "presence"
    OTHER = "other"


class Room(StrEnum):
    BEDROOM = "bedroom"
    BATHROOM = "bathroom"
    TOILET = "toilet"
    KITCHEN = "kitchen"
    LIVING = "living"
    HALL = "hall"
    OTHER = "other"


@dataclass(frozen=True)
class Sensor:
    kind: Kind = Kind.OTHER
    room: Room | None = None
    pets: bool = False  # an animal can set it off, so it is no proof of a person
    formerly: tuple[str, ...] = ()


@dataclass(frozen=True)
class Home:
    zone: ZoneInfo
    sensors: Mapping[str, Sensor] = field(default_factory=dict)
    meanings: Mapping[str, BuiltIn] = field(default_factory=dict)  # of the user's own activity names

    @property
    def current_names(self) -> dict[str, str]:
        """Every name that a sensor has or had, with the name it has now."""
        return {old: name for name, sensor in self.sensors.items() for old in (*sensor.formerly, name)}

    def all_meanings(self, of_model: Mapping[str, BuiltIn]) -> dict[str, BuiltIn]:
        """The user's word wins. History can hold built-in names that their own have since replaced."""
        return {**{each.value: each for each in BuiltIn}, **of_model, **self.meanings}
