"""Cuts readings into steps of a fixed clock. Training and live use share this, and so see the same."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from streamhmm.home import Home, Reading, State
from streamhmm.recognition.packing import Array
from streamhmm.recognition.states import MISSING, OUTCOMES

STEP = 60
BLOCK_ROWS = 512
LULL_STEPS = 2 * 24 * 60  # a longer silence adds nothing to what two days of it have said
BLINK = 0.002  # episodes start on distinct milliseconds, so a shorter outage cannot be one


class Block(NamedTuple):
    """Consecutive steps."""

    steps: Array  # numbers since the epoch
    symbols: Array  # (step, sensor)
    changes: Array  # (step, sensor, 2): milliseconds into the step of the first and last change


class Break(NamedTuple):
    """Steps stop or start here: no sensor is available, one is again, or a long silence is skipped."""

    time: float
    blind: bool
    lull: bool = False


class Stepper:
    def __init__(self, home: Home) -> None:
        self._columns = {name: column for column, name in enumerate(home.sensors)}
        self.count = len(home.sensors)
        self.sensors = np.zeros((6, self.count))
        self.level, self.down, self.before, self.changed, self.first_ms, self.last_ms = self.sensors
        self.available = self.count
        self.started = self.decided = self.blind = self.lulled = False
        self.clock = self.turned = self.last_change = 0.0
        self.step = self.heard_step = self.rows = 0
        self._block = Block(
            np.zeros(BLOCK_ROWS, np.int64),
            np.zeros((BLOCK_ROWS, self.count), np.uint8),
            np.zeros((BLOCK_ROWS, self.count, 2), np.uint16),
        )
        self.steps, self.symbols, self.changes = self._block

    def advance(self, readings: Iterable[Reading], now: float | None = None) -> Iterator[Block | Break]:
        for time, sensor, state in readings:
            while not self._reach(time):
                yield from self._interruption()
            column = self._columns.get(sensor)
            if column is not None:
                self._take(column, state == State.ON, state == State.UNAVAILABLE)
        while now is not None and not self._reach(now):
            yield from self._interruption()
        if self.rows:
            yield self._drain()

    def finish(self) -> Iterator[Block | Break]:
        if self.started and not self.blind:
            if self.decided and not self.lulled:
                self._close()
                yield self._drain()
            self.turned = self.clock

    def glimpse(self) -> tuple[Block, float] | None:
        """The open step as of its last change, with the share of it that had passed. None before a change."""
        if self.last_change < self.step * STEP:
            return None
        self._write()
        return Block(*[part[:1] for part in self._block]), (self.last_change - self.step * STEP) / STEP

    def save(self) -> list[float]:
        flags = [self.started, self.decided, self.blind, self.lulled]
        return [*flags, self.clock, self.turned, self.last_change, self.step, self.heard_step]

    def restore(self, saved: list[float]) -> None:
        self.started, self.decided, self.blind, self.lulled = map(bool, saved[:4])
        self.clock, self.turned, self.last_change = saved[4:7]
        self.step, self.heard_step = map(int, saved[7:])
        available = self.count - int(self.sensors[1].sum())
        if self.decided and (available == 0) != self.blind:
            self.turned = max(self.turned, self.clock - BLINK)
        self.available = available

    def _reach(self, time: float) -> bool:
        if not self.started:
            self.started = True
            self.clock = self.turned = time
            self.step = self.heard_step = int(time // STEP)
        self.clock = max(self.clock, time)
        if self._turning():
            return self.clock - self.turned < BLINK
        while not (self.blind or self.lulled) and self.clock >= (self.step + 1) * STEP:
            if self.rows == BLOCK_ROWS - 1 or self.step - self.heard_step > LULL_STEPS:
                return False
            self._close()
        return True

    def _turning(self) -> bool:
        return not self.decided or (self.available == 0) != self.blind

    def _interruption(self) -> list[Block | Break]:
        pause = None
        if self._turning():
            if self.decided and not (self.blind or self.lulled):
                self._close()
            self.decided, self.blind, self.lulled = True, self.available == 0, False
            self.step = self.heard_step = int(self.turned // STEP)
            pause = Break(self.turned, self.blind)
        elif self.step - self.heard_step > LULL_STEPS:
            self.lulled = True
            pause = Break(self.step * STEP, False, True)
        pieces: list[Block | Break] = [self._drain()] if self.rows else []
        return [*pieces, pause] if pause else pieces

    def _take(self, column: int, on: bool, down: bool) -> None:
        if down == self.down[column] and (down or on == self.level[column]):
            return
        if self.lulled:
            self.lulled = False
            self.step = int(self.clock // STEP)
        self.heard_step = self.step
        if down != self.down[column]:
            self.down[column] = down
            self.available += -1 if down else 1
            if self.available == (0 if down else 1):
                self.turned = self.clock
            if not down and on != self.level[column]:
                self.level[column] = on
                self.before[column] = 1 - self.before[column]
            return
        self.level[column] = on
        self.last_change = self.clock
        self.last_ms[column] = int(min(max((self.clock - self.step * STEP) * 1000 + 0.5, 0), STEP * 1000 - 1))
        if not self.changed[column]:
            self.first_ms[column] = self.last_ms[column]
        self.changed[column] += 1

    def _write(self) -> None:
        self.steps[self.rows] = self.step
        for column in range(self.count):
            outcome = 0 if not self.changed[column] else 1 if self.level[column] != self.before[column] else 2
            symbol = int(self.before[column]) * OUTCOMES + outcome
            self.symbols[self.rows, column] = MISSING if self.down[column] and not outcome else symbol
            self.changes[self.rows, column, 0] = int(self.first_ms[column])
            self.changes[self.rows, column, 1] = int(self.last_ms[column])

    def _close(self) -> None:
        self._write()
        for column in range(self.count):
            self.before[column] = self.level[column]
            self.changed[column] = self.first_ms[column] = self.last_ms[column] = 0
        self.last_change = -np.inf
        self.rows += 1
        self.step += 1

    def _drain(self) -> Block:
        rows, self.rows = self.rows, 0
        return Block(*[part[:rows].copy() for part in self._block])
