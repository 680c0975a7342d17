"""How sensors respond to what residents and cats do."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from streamhmm.home import DAY, HOUR, MINUTE, BuiltIn, Kind, Label, Room
from streamhmm.simulation.households import Household

# At a time, a sensor gains (+1) or loses (-1) a reason to be on. It is on while it has any.
Edge = tuple[float, str, int]

_MISSED = 0.04  # of brief firings
_STRAYS_A_DAY = {Kind.MOTION: 0.3, Kind.SEAT: 0.1, Kind.BED: 0.05, Kind.DOOR: 0.05, Kind.OTHER: 0.9}


class Sensing:
    """Gathers one day's edges."""

    def __init__(self, household: Household, chance: Random) -> None:
        self.edges: list[Edge] = []
        self._household = household
        self._chance = chance
        self._fitted: dict[tuple[Kind, Room | None], list[str]] = defaultdict(list)
        for name, sensor in household.sensors.items():
            for room in {sensor.room, None}:
                self._fitted[sensor.kind, room].append(name)

    def resident(self, who: int, diary: Sequence[Label]) -> None:
        for start, end, activity in diary:
            if activity != BuiltIn.AWAY:
                # Phones join the network late and are missed later still.
                self._hold_own(Kind.PRESENCE, who, start + 20, max(end, start + 20) + 90)
            if activity != BuiltIn.IDLE and self._chance.random() < 0.7:
                self._fire(Kind.MOTION, Room.HALL, start - self._chance.uniform(0, 9), 6)
            match activity:
                case BuiltIn.SLEEPING:
                    self._sleep(who, start, end)
                case BuiltIn.AWAY:
                    self._fire(Kind.ENTRANCE, None, start, 8, missed=0.005)
                    self._fire(Kind.ENTRANCE, None, end - 10, 8, missed=0.005)
                    self._fire(Kind.MOTION, Room.HALL, end, 10)
                case BuiltIn.COOKING:
                    self._cook(start, end)
                case BuiltIn.RELAXING:
                    self._relax(start, end)
                case BuiltIn.IDLE:
                    self._potter(start, end)
                case _:
                    self._use_bathroom(activity, start, end)

    def cat(self, midnight: float) -> None:
        reach = [(name, sensor.kind) for name, sensor in self._household.sensors.items() if sensor.pets]
        for time in self._moments(midnight, midnight + DAY, 80) if reach else ():
            for name, kind in self._chance.choices(reach, k=3):
                time += self._chance.uniform(10, 90)
                if kind not in (Kind.BED, Kind.SEAT):
                    self._hold(name, time, time + self._chance.uniform(4, 15))
                elif self._chance.random() < 0.3:
                    self._hold(name, time, time + self._chance.uniform(5 * MINUTE, HOUR))
                    break

    def strays(self, midnight: float) -> None:
        for name, sensor in self._household.sensors.items():
            if self._chance.random() < _STRAYS_A_DAY.get(sensor.kind, 0):
                time = midnight + self._chance.uniform(0, DAY)
                self._hold(name, time, time + self._chance.uniform(1, 8))

    def _sleep(self, who: int, start: float, end: float) -> None:
        for time in (start, end):
            self._fire(Kind.DOOR, Room.BEDROOM, time, 5)
            self._fire(Kind.MOTION, Room.BEDROOM, time, 15)
        for time in self._moments(start, end, 170):  # turning over lifts off the mat
            self._hold_own(Kind.BED, who, start, time)
            self._fire(Kind.MOTION, Room.BEDROOM, time, 6, missed=0.6)
            start = time + self._chance.uniform(1, 6)
        self._hold_own(Kind.BED, who, start, end)

    def _cook(self, start: float, end: float) -> None:
        self._move(Room.KITCHEN, start, end, 1.2)
        self._fire(Kind.FRIDGE, None, start + self._chance.uniform(3, 30), 12, missed=0.12)
        for kind, room, every in (
            (Kind.FRIDGE, None, 9),
            (Kind.CUPBOARD, Room.KITCHEN, 5),
            (Kind.SINK, Room.KITCHEN, 8),
        ):
            for time in self._moments(start, end, every):
                self._fire(kind, room, time, 10)
        if (length := end - start) > 6 * MINUTE:
            self._fire(Kind.APPLIANCE, Room.KITCHEN, start + length / 5, length / 2, missed=0.25)

    def _relax(self, start: float, end: float) -> None:
        self._move(Room.LIVING, start, end, 7)
        seats = self._fitted[Kind.SEAT, None]
        if seats and self._chance.random() < 0.93:  # not every chair has a mat
            self._hold(self._chance.choice(seats), start, end)

    def _potter(self, start: float, end: float) -> None:
        if end - start < 2 * MINUTE:
            return
        room = self._chance.choice((Room.LIVING, Room.LIVING, Room.BEDROOM, Room.HALL, Room.KITCHEN))
        self._move(room, start, end, 2.5)
        self._fire(Kind.CUPBOARD, room, self._chance.uniform(start, end), 15, missed=0.7)
        for time in self._moments(start, end, 500):  # the doorbell
            self._fire(Kind.MOTION, Room.HALL, time - 6, 10)
            self._fire(Kind.ENTRANCE, None, time, 35)

    def _use_bathroom(self, activity: str, start: float, end: float) -> None:
        self._move(Room.BATHROOM, start, end, 1.5)
        self._fire(Kind.DOOR, Room.BATHROOM, start, 4, missed=0.3)
        self._fire(Kind.DOOR, Room.BATHROOM, end - 4, 4, missed=0.3)
        length = end - start
        if activity == BuiltIn.TOILETING:
            self._fire(Kind.TOILET, None, max(start, end - self._chance.uniform(25, 60)), 6)
            self._fire(Kind.SINK, Room.BATHROOM, end - 18, 10, missed=0.4)
        elif activity == BuiltIn.SHOWERING:
            self._fire(Kind.SHOWER, None, start + length / 12, length * 0.7, missed=0.01)
        else:
            for time in (start + 5, *self._moments(start, end - 20, 1.5)):
                self._fire(Kind.SINK, Room.BATHROOM, time, 25)

    def _move(self, room: Room, start: float, end: float, every_minutes: float) -> None:
        if self._fitted[Kind.MOTION, room]:
            for time in (start, *self._moments(start, end, every_minutes / self._household.motion_rate)):
                self._fire(Kind.MOTION, room, time, 5)

    def _moments(self, start: float, end: float, every_minutes: float) -> Iterator[float]:
        while (start := start + self._chance.expovariate(1 / MINUTE / every_minutes)) < end:
            yield start

    def _fire(
        self, kind: Kind, room: Room | None, time: float, seconds: float, missed: float = _MISSED
    ) -> None:
        """Turn on one sensor of that kind, in that room if one is named, for about that long."""
        if (names := self._fitted[kind, room]) and self._chance.random() >= missed:
            self._hold(self._chance.choice(names), time, time + seconds * self._chance.uniform(0.6, 1.3))

    def _hold_own(self, kind: Kind, who: int, start: float, end: float) -> None:
        if names := self._fitted[kind, None]:
            self._hold(names[who % len(names)], start, end)

    def _hold(self, name: str, start: float, end: float) -> None:
        if end > start:
            self.edges += (start, name, 1), (end, name, -1)
