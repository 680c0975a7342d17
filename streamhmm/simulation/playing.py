"""Plays a household day by day. A longer run begins with the same days as a shorter one."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from random import Random

from streamhmm.home import HOUR, Home, Label, Reading, State, day_bounds
from streamhmm.simulation.diary import combine, plan_day
from streamhmm.simulation.faults import Fault, spoil
from streamhmm.simulation.households import FLAT, Household, Resident, Shift
from streamhmm.simulation.sensing import Edge, Sensing

A_MONDAY = date(2025, 1, 6)


@dataclass(frozen=True)
class Simulation:
    household: Household
    days: int
    seed: int
    first_day: date
    shift: Shift | None
    faults: Sequence[Fault]

    @property
    def home(self) -> Home:
        return Home(self.household.zone, self.household.sensors)

    @property
    def start(self) -> float:
        return self.midnight(0)

    @property
    def end(self) -> float:
        return self.midnight(self.days)

    def midnight(self, day: int) -> float:
        """When that day begins, counting from 0."""
        return day_bounds(self.first_day + timedelta(day), self.household.zone)[0]

    @cached_property
    def labels(self) -> list[Label]:
        """The truth, from start to end without gaps, whether or not a sensor could witness it."""
        diaries = [
            [entry for day in range(-1, self.days) for entry in self._plan(who, day)]
            for who in range(len(self.household.residents))
        ]
        return list(combine(diaries, self.start, self.end))

    @cached_property
    def readings(self) -> list[Reading]:
        return list(self.stream())

    def stream(self) -> Iterator[Reading]:
        """The same readings in flat memory: changes only, in order, on whole milliseconds."""
        readings = self._sound_readings()
        for fault in self.faults:
            readings = spoil(readings, fault, self.midnight(fault.day), self._chance(fault.sensor))
        return readings

    def _sound_readings(self) -> Iterator[Reading]:
        reasons = dict.fromkeys(self.household.sensors, 0)
        pending: list[Edge] = []
        for day in range(-1, self.days):
            pending = sorted(pending + self._sense(day))
            due = bisect_left(pending, (self.midnight(day + 1) - 0.001,))
            for time, sensor, change in pending[:due]:
                reasons[sensor] += change
                if day >= 0 and reasons[sensor] == (change > 0):
                    yield Reading(round(time, 3), sensor, State.ON if change > 0 else State.OFF)
            del pending[:due]
            if day < 0 < self.days:  # what the evening before left on
                yield from (Reading(self.start, sensor, State.ON) for sensor in reasons if reasons[sensor])

    def _sense(self, day: int) -> list[Edge]:
        sensing = Sensing(self.household, self._chance("sensing", day))
        for who in range(len(self.household.residents)):
            sensing.resident(who, self._plan(who, day))
        sensing.cat(self.midnight(day))
        sensing.strays(self.midnight(day))
        return sensing.edges

    def _plan(self, who: int, day: int) -> list[Label]:
        chance, rises = self._chance("plan", who, day), self._rises(who, day)
        bedtime = self._hour(day, self._resident(who, day).rises + self._resident(who, day).awake)
        bedtime += chance.gauss(0, 0.5) * HOUR
        plan = plan_day(chance, rises, bedtime, self._rises(who, day + 1), self._is_workday(who, day))
        return [Label(round(start, 3), round(end, 3), activity) for start, end, activity in plan]

    def _rises(self, who: int, day: int) -> float:
        resident = self._resident(who, day)
        late, spread = (0, 0.15) if self._is_workday(who, day) else (1.7 * resident.works, 0.45)
        # Nobody is up before one o'clock, so that no day's edges reach back into the day before.
        return self._hour(day, max(1, self._chance("rises", who, day).gauss(resident.rises + late, spread)))

    def _is_workday(self, who: int, day: int) -> bool:
        return self._resident(who, day).works and (self.first_day + timedelta(day)).weekday() < 5

    def _resident(self, who: int, day: int) -> Resident:
        resident = self.household.residents[who]
        return self.shift.applied(resident, day) if self.shift else resident

    def _hour(self, day: int, hour: float) -> float:
        return self.midnight(day + 1) - (24 - hour) * HOUR  # clocks change before anyone is up

    def _chance(self, *purpose: object) -> Random:
        return Random(repr((self.seed, *purpose)))


def simulate(
    household: Household = FLAT,
    days: int = 7,
    seed: int = 0,
    start: date = A_MONDAY,
    *,
    shift: Shift | None = None,
    faults: Sequence[Fault] = (),
) -> Simulation:
    """Nothing is computed until it is asked for."""
    return Simulation(household, days, seed, start, shift, faults)
