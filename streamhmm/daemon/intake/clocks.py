"""The home's clock, which never runs backwards, whatever the system's clock or a payload says."""

import logging
import time
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from streamhmm.home import DAY, MINUTE

log = logging.getLogger(__name__)

STEP_SECONDS = 5  # more than drift and scheduling explain
STALL_SECONDS = 2 * MINUTE  # a loop that stood still this long heard nothing as it happened
LATE_SECONDS = 5 * MINUTE  # after this, a change is old news: it sets the level, but is no event
REDATE_SECONDS = 7 * DAY  # a date that has stood for longer is not taken back
EARLIEST_TIME = 631_152_000  # 1990; a device that has not set its clock says 1970
LATEST_TIME = 4_102_444_800  # 2100
STALE_SECONDS = 3650 * DAY  # how far behind the system's clock may be at a first start


def usable(stamp: float | None) -> float | None:
    """A payload's time as the journal would keep it. One that cannot be true is as good as none."""
    return round(stamp, 3) if stamp is not None and EARLIEST_TIME < stamp < LATEST_TIME else None


class Machine:
    """The computer's own clocks. Tests pass another."""

    def time(self) -> float:
        return time.time()

    def monotonic(self) -> float:
        return time.monotonic()

    def is_synchronised(self) -> bool:
        return Path("/run/systemd/timesync/synchronized").exists()


class Leap(NamedTuple):
    """Time that the clock passed over."""

    start: float
    end: float


@dataclass
class ClockState:
    now: float | None = None  # None until something has happened
    last_long_leap: Leap | None = None
    doubted: tuple[str, float] | None = None  # the sensor that has just given a time far ahead, and the time


class ClockRanAheadError(Exception):
    """The system clock has undone a leap: what was recorded since is dated `seconds` too late."""

    def __init__(self, leap: Leap, seconds: float) -> None:
        self.leap, self.seconds = leap, seconds


class Age(Enum):
    FRESH = auto()
    OLD = auto()  # a level, but no event
    SUPERSEDED = auto()  # the sensor has said something newer


class SystemClock:
    """Follows the system's time. When that is behind, it runs on slowly until the two meet."""

    def __init__(self, state: ClockState, machine: Machine) -> None:
        self._state = state
        self._machine = machine
        self._last: tuple[float, float] | None = None  # the system's time and the monotonic one
        self._offsets: dict[str, tuple[float, float]] = {}  # of each sensor's clock, and since when
        self._is_behind = False

    def tick(self) -> Leap | None:
        """Move to the present. A leap is time that nobody watched, such as the time before a start."""
        wall, monotonic = self._machine.time(), self._machine.monotonic()
        before, last = self._state.now, self._last
        self._last = wall, monotonic
        elapsed = monotonic - last[1] if last else 0
        if before is not None and wall < before:
            self._run_on(before, wall, elapsed, stepped=bool(last and wall < last[0] - STEP_SECONDS))
            return None
        self._is_behind = False
        self._state.now = round(wall, 3)
        if before is None or (last and wall - before < min(elapsed + STEP_SECONDS, STALL_SECONDS)):
            return None
        leap = Leap(before, self._state.now)
        if wall - before > DAY:
            self._state.last_long_leap = leap
        return leap

    def place(self, sensor: str, stamp: float | None, newest: float | None, waited: bool) -> Age:
        """Judge a report by its time, the newest its sensor gave before, and whether it was queued."""
        if stamp is None:
            return Age.OLD if waited else Age.FRESH
        wall = self._machine.time()
        if newest is not None and stamp < newest < min(stamp + LATE_SECONDS, wall + STEP_SECONDS):
            return Age.SUPERSEDED
        if waited:
            return Age.FRESH if abs(wall - stamp) < STEP_SECONDS else Age.OLD
        return Age.FRESH if wall - stamp < MINUTE or self._is_just_wrong(sensor, stamp, wall) else Age.OLD

    def _is_just_wrong(self, sensor: str, stamp: float, wall: float) -> bool:
        """A wrong clock is late by the same amount every time, which a backlog is not."""
        offset, since = self._offsets.get(sensor, (0, wall))
        if abs(wall - stamp - offset) > STEP_SECONDS:
            self._offsets[sensor] = wall - stamp, wall
            return False
        return wall - since > 2 * STEP_SECONDS

    def _run_on(self, before: float, wall: float, elapsed: float, stepped: bool) -> None:
        behind, leap = before - wall, self._state.last_long_leap
        undoes_leap = leap and behind > DAY and leap.start <= wall < leap.end > before - REDATE_SECONDS
        # A stale clock at boot is behind too, so only a correction is believed.
        if leap and undoes_leap and (stepped or self._machine.is_synchronised()):
            raise ClockRanAheadError(leap, behind)
        if behind > STEP_SECONDS and not self._is_behind:
            self._is_behind = True
            log.warning("The system clock is %.0f s behind the journal; carrying on from there.", behind)
        self._state.now = round(before + (elapsed if behind > DAY else elapsed / 2), 3)


class EventClock:
    """Moves only with the times in the payloads."""

    def __init__(self, state: ClockState, machine: Machine) -> None:
        self._state = state
        self._machine = machine

    def tick(self) -> None:
        pass

    def place(self, sensor: str, stamp: float | None, newest: float | None, waited: bool) -> Age:
        if stamp is None or not self._believes(sensor, stamp):
            return Age.OLD if waited else Age.FRESH
        if self._state.now is None or stamp >= self._state.now:
            self._state.now = stamp
            return Age.FRESH
        if newest is not None and stamp < newest <= self._state.now:
            return Age.SUPERSEDED
        return Age.FRESH if self._state.now - stamp < LATE_SECONDS else Age.OLD

    def _believes(self, sensor: str, stamp: float) -> bool:
        """One wild clock would make all other times late, so a leap into the future needs a second sensor."""
        state, wall = self._state, self._machine.time()
        horizon = wall + STALE_SECONDS if state.now is None else max(state.now, wall) + DAY
        witness, witnessed = state.doubted or (sensor, stamp)
        is_believed = stamp < horizon or (witness != sensor and 0 < stamp - witnessed < DAY)
        state.doubted = None if is_believed else (sensor, stamp)
        return is_believed
