# cython: infer_types=True
"""What each sensor has been doing, and what its events prove."""

from dataclasses import dataclass

from streamhmm.home import HOUR, MINUTE, Kind, Room, Sensor

LEAST_OPENING = 5 * MINUTE  # shorter spells than these three are not worth remembering
LEAST_HOLD = 2 * HOUR
LEAST_REST = 12 * HOUR
BREATHER = 10 * MINUTE  # a sensor that never pauses for this long is chattering

MATS = {Kind.BED, Kind.SEAT}
CLOSABLE = {Kind.ENTRANCE, Kind.FRIDGE}
_WASHING = {Kind.TOILET, Kind.SHOWER, Kind.SINK}


@dataclass
class Record:
    """The part of a sensor's story that outlives a restart. Times are 0 for "never"."""

    on: bool = False
    down_since: float = 0  # 0 while it is available
    missed: float = 0  # the end of its last outage in which something may have happened
    changed: float = 0
    sign: float = 0  # its last sign of life
    used: float = 0  # `Trail.home_time` at its last event
    busy_since: float = 0  # since when it has been changing without a breather
    openness: float = 0  # time spent on less time spent off, of late
    weight: float = 0  # how often it has lately been the one to break a quiet
    fault: str | None = None  # the kind of alert, silent or stuck, until its next event after a breather
    battery_low: bool = False


class Witness:
    """A configured sensor, with the questions that every event asks of it answered beforehand."""

    def __init__(self, name: str, sensor: Sensor, record: Record) -> None:
        self.name = name
        self.kind = sensor.kind
        self.record = record
        # Phones drop off the network and come back while their owner lies still.
        self.sees_people = not sensor.pets and sensor.kind is not Kind.PRESENCE
        # Machines finish by themselves.
        self.off_is_life = self.sees_people and sensor.kind is not Kind.APPLIANCE
        self.is_bed = sensor.kind is Kind.BED
        self.is_entrance = sensor.kind is Kind.ENTRANCE
        self.is_motion = sensor.kind is Kind.MOTION
        self.is_mat = sensor.kind in MATS
        self.can_misfire = self.is_mat or self.is_motion
        self.in_bedroom = sensor.room is Room.BEDROOM
        self.in_bathroom = sensor.room in (Room.BATHROOM, Room.TOILET) or (
            sensor.room is None and sensor.kind in _WASHING
        )
        self.serves_food = sensor.kind is Kind.FRIDGE or (
            sensor.room is Room.KITCHEN and not self.can_misfire
        )
        self.switches_itself_off = self.is_motion or sensor.kind in _WASHING
        self.least_hold = LEAST_OPENING if sensor.kind in CLOSABLE else LEAST_HOLD

    @property
    def works(self) -> bool:
        return not (self.record.down_since or self.record.fault)

    def has_watched(self, since: float) -> bool:
        return self.works and self.record.missed <= since

    @property
    def rests_on(self) -> bool:
        """A door that is mostly open, or a contact wired the other way round."""
        return self.record.openness > 0

    @property
    def is_on(self) -> bool:
        return self.record.on and self.works
