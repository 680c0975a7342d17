"""One sensor's level, timers and health, and the journal rows that follow from them."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from streamhmm.home import MINUTE, Report, State

# No real sensor comes near this: a chattering bed mat changes a few thousand times a night.
BURST_CHANGES = 100_000
CHANGES_PER_SECOND = 1
CALM_SECONDS = 10 * MINUTE  # before a babbling sensor is believed again


class Settings(NamedTuple):
    source: str
    invert: bool = False
    debounce: float = 0
    auto_off: Callable[[], float | None] = lambda: None  # a message may be the first to show the need
    expire_after: float | None = None


@dataclass
class Memory:
    """What a track keeps across a restart."""

    value: bool | None = None  # the last one known, before invert
    journalled: State = State.OFF
    reachable: bool = True  # by the device's own account
    flipped: float | None = None  # when the value last changed, journalled or not
    settles_at: float | None = None
    off_at: float | None = None
    expires_at: float | None = None
    expired: bool = False
    changed: float | None = None
    heard: float | None = None
    newest_stamp: float | None = None
    battery_percent: float | None = None
    battery_low: bool | None = None


class Track:
    def __init__(self, settings: Settings, memory: Memory, write: Callable[[float, State], None]) -> None:
        self.settings = settings
        self.memory = memory
        self._write = write
        self.source_is_up = True
        self._allowance: float = BURST_CHANGES
        self._calm_at: float | None = None
        if not settings.expire_after:
            memory.expires_at, memory.expired = None, False

    @property
    def is_babbling(self) -> bool:
        return self._calm_at is not None

    @property
    def is_plain(self) -> bool:
        """Its last row in the journal tells all there is to know."""
        return self.memory.settles_at is None and self.memory.journalled is not State.UNAVAILABLE

    @property
    def next_timer(self) -> float:
        timers = (self.memory.settles_at, self.memory.off_at, self.memory.expires_at, self._calm_at)
        return min((timer for timer in timers if timer is not None), default=inf)

    def take(self, report: Report, now: float, is_live: bool) -> None:
        """A live snapshot is no event, but it does show that the sensor is there."""
        memory, is_level = self.memory, report.snapshot or not is_live
        if report.battery_percent is not None:
            memory.battery_percent = report.battery_percent
        if report.battery_low is not None:
            memory.battery_low = report.battery_low
        if report.available is not None:
            memory.reachable = report.available
        if is_live and report.available is not False:
            memory.heard, memory.expired = now, False
            self._expect_message(now)
        if report.on is not None:
            self._take_value(report.on, now, is_level)
        self._journal(now, is_level)

    def link(self, is_up: bool, now: float) -> None:
        self.source_is_up = is_up
        self._expect_message(now)
        self._journal(now, is_level=True)

    def fire_timer(self) -> None:
        now, memory = self.next_timer, self.memory
        if now == memory.settles_at:
            memory.settles_at = None
        elif now == memory.off_at:
            memory.off_at, memory.value = None, self.settings.invert
        elif now == memory.expires_at:
            memory.expires_at, memory.expired = None, True
        else:
            self._calm_at, self._allowance = None, CALM_SECONDS * CHANGES_PER_SECOND
        self._journal(now, is_level=False)

    def recall(self, time: float, value: bool | None, state: State) -> None:
        """Catch up with a row that was journalled after the memory was stored."""
        memory = self.memory
        if value is not None:
            if memory.journalled not in (state, State.UNAVAILABLE):
                memory.changed = memory.flipped = memory.heard = time
            memory.value, memory.expired = value, False
            self._start_auto_off(time)
            self._expect_message(time)
        memory.journalled = state

    def _take_value(self, value: bool, now: float, is_level: bool) -> None:
        memory, settings = self.memory, self.settings
        if is_level and value != settings.invert and settings.auto_off():
            return  # a pulse of unknown age is long over
        if value != self._value() and not is_level:
            rested = inf if memory.flipped is None else now - memory.flipped
            memory.flipped = now
            memory.settles_at = now + settings.debounce if rested < settings.debounce else None
            self._allowance = max(0, min(BURST_CHANGES, self._allowance + rested * CHANGES_PER_SECOND) - 1)
            if not self._allowance:
                self._calm_at = now + CALM_SECONDS
        memory.value = value
        self._start_auto_off(now)

    def _start_auto_off(self, now: float) -> None:
        seconds = self._value() != self.settings.invert and self.settings.auto_off()
        self.memory.off_at = now + seconds if seconds else None

    def _expect_message(self, now: float) -> None:
        patience = self.settings.expire_after
        self.memory.expires_at = now + patience if patience and self.source_is_up else None

    def _value(self) -> bool:
        return self.settings.invert if self.memory.value is None else self.memory.value

    def _state(self) -> State:
        if not (self.source_is_up and self.memory.reachable) or self.memory.expired or self.is_babbling:
            return State.UNAVAILABLE
        return State.ON if self._value() != self.settings.invert else State.OFF

    def _journal(self, now: float, is_level: bool) -> None:
        state, memory = self._state(), self.memory
        if state is memory.journalled:
            return
        if State.UNAVAILABLE not in (state, memory.journalled):
            if memory.settles_at is not None:
                return
            if is_level:
                self._write(now, State.UNAVAILABLE)  # the row that ends an outage is no event
            else:
                memory.changed = now
        memory.journalled = state
        self._write(now, state)
