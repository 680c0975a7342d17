# cython: infer_types=True, cdivision=True, boundscheck=False, wraparound=False, initializedcheck=False
"""Cuts readings into steps of a fixed clock, so that silence is evidence and chatter does not hurry time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from streamhmm.home import Reading, State
from streamhmm.recognition.packing import Array
from streamhmm.recognition.states import DOWN, HALF_STEP, OFF, ON, STEP

BLOCK_ROWS = 1024
LULL_STEPS = 2 * 24 * 60  # more silence adds nothing to what two days of it have said
BLINK = 0.002  # episodes start on distinct milliseconds, so nothing shorter can be one
_SHOWN = {State.OFF: OFF, State.ON: ON, State.UNAVAILABLE: DOWN}


class Block(NamedTuple):
    """Consecutive steps. A row that is not closed is a glimpse of a step that a later row has in full."""

    steps: Array  # (row): numbers since the epoch
    seconds: Array  # (row): of the step that had passed; less than STEP in a glimpse, and before a Break
    closed: Array  # (row)
    shown: Array  # (row, sensor, half): OFF, ON or DOWN at the end of each half of the step
    changes: Array  # (row, sensor, half, first or last): milliseconds into the step, or -1

    @staticmethod
    def blank(rows: int, sensors: int) -> Block:
        return Block(
            np.zeros(rows, np.int64),
            np.zeros(rows),
            np.zeros(rows, np.uint8),
            np.zeros((rows, sensors, 2), np.uint8),
            np.full((rows, sensors, 2, 2), -1, np.int32),
        )


class Break(NamedTuple):
    """The steps stop or start. After a `lull` they go on, unannounced, with the next news from a sensor."""

    time: float
    blind: bool = False  # from here on, no sensor is available
    lull: bool = False


class Stepper:
    def __init__(self, sensors: Sequence[str], glimpses: bool = False) -> None:
        """With `glimpses`, blocks also have a row for each change."""
        self._columns = {name: column for column, name in enumerate(sensors)}
        self._glimpses = glimpses
        self._block = Block.blank(BLOCK_ROWS, len(sensors))
        self._steps, self._seconds, self._closed, self._shown, self._changes = self._block
        self._rows = 0  # closed; the row after them is the open step
        self.available = len(sensors)
        self.started = self._decided = self._blind = self._lulled = False
        self.clock = self._turned = 0.0
        self._step = self._heard = 0
        self._seconds[0] = -1

    def advance(self, readings: Iterable[Reading], now: float | None = None) -> Iterator[Block | Break]:
        for time, sensor, state in readings:
            while not self._reach(time):
                yield from self._interruption()
            self._take(self._columns.get(sensor, -1), _SHOWN[state])
        while now is not None and not self._reach(now):
            yield from self._interruption()
        if self._rows:
            yield self._drain()

    def finish(self) -> list[Block | Break]:
        """Closes the open step. Time that is taken later begins anew."""
        if not self.started:
            return []
        stepping = self._stepping()
        if stepping:
            self._close(self.clock)
        self.started = self._decided = False
        return [self._drain(), Break(self.clock)] if stepping else [Break(self.clock)]

    def glimpse(self) -> Block | None:
        """The open step as of its last change, if it has had one."""
        self._steps[0] = self._step
        return Block(*[part[:1] for part in self._block]) if self._seconds[0] >= 0 else None

    def save(self) -> tuple[list[float], Block]:
        flags = [self.started, self._decided, self._blind, self._lulled]
        times = [self.clock, self._turned, self._step, self._heard]
        return [*flags, *times], Block(*[part[:1] for part in self._block])

    def restore(self, numbers: list[float], step: Block) -> None:
        self.started, self._decided, self._blind, self._lulled = map(bool, numbers[:4])
        self.clock, self._turned = numbers[4:6]
        self._step, self._heard = map(int, numbers[6:])
        for part, saved in zip(self._block, step, strict=True):
            part[:1] = saved
        self.available = int((step.shown[0, :, 1] != DOWN).sum())
        if self._turning() and self.clock - self._turned >= BLINK:  # sensors were added or removed
            self._turned = self.clock

    def _reach(self, time: float) -> bool:
        """Move the clock on. False if something must be handed over first."""
        if not self.started:
            self.started = True
            self.clock = self._turned = time
            self._step = self._heard = int(time // STEP)
        self.clock = max(self.clock, time)
        if self._full():
            return False
        if self._turning():
            return self.clock - self._turned < BLINK
        while self._stepping() and self.clock >= (self._step + 1) * STEP:
            if self._full() or self._step - self._heard > LULL_STEPS:
                return False
            self._close(self.clock)
        return not self._full()

    def _full(self) -> bool:
        return self._rows == BLOCK_ROWS - 1

    def _stepping(self) -> bool:
        return self._decided and not (self._blind or self._lulled)

    def _turning(self) -> bool:
        return not self._decided or (self.available == 0) != self._blind

    def _interruption(self) -> list[Block | Break]:
        if self._full():
            return [self._drain()]
        if self._turning():
            if self._stepping():
                self._close(self._turned)
            self._decided, self._blind, self._lulled = True, self.available == 0, False
            self._step = self._heard = int(self._turned // STEP)
            pause = Break(self._turned, blind=self._blind)
        else:
            self._lulled = True
            pause = Break(float(self._step * STEP), lull=True)
        return [self._drain(), pause] if self._rows else [pause]

    def _take(self, column: int, shown: int) -> None:
        row = self._rows
        if column < 0 or shown == (before := self._shown[row, column, 1]):
            return
        if self._lulled or self._blind:
            self._lulled = False
            self._step = int(self.clock // STEP)
        self._heard = self._step
        millisecond = int(min(max((self.clock - self._step * STEP) * 1000 + 0.5, 0), STEP * 1000 - 1))
        half = millisecond // (HALF_STEP * 1000)
        self._shown[row, column, half] = self._shown[row, column, 1] = shown
        if before == DOWN or shown == DOWN:
            self.available += 1 if before == DOWN else -1
            if self.available == (before == DOWN):
                self._turned = self.clock
            return
        if self._changes[row, column, half, 0] < 0:
            self._changes[row, column, half, 0] = millisecond
        self._changes[row, column, half, 1] = millisecond
        self._seconds[row] = millisecond / 1000.0
        if self._glimpses:
            self._steps[row] = self._step
            self._copy_open_step(row + 1)

    def _close(self, time: float) -> None:
        row = self._rows
        self._steps[row], self._closed[row] = self._step, True
        self._seconds[row] = min(time - self._step * STEP, STEP)
        for column in range(self._shown.shape[1]):
            for half in range(2):
                self._shown[row + 1, column, half] = self._shown[row, column, 1]
                self._changes[row + 1, column, half, 0] = self._changes[row + 1, column, half, 1] = -1
        self._seconds[row + 1], self._closed[row + 1] = -1, False
        self._rows += 1
        self._step += 1

    def _copy_open_step(self, row: int) -> None:
        self._seconds[row], self._closed[row] = self._seconds[self._rows], False
        for column in range(self._shown.shape[1]):
            for half in range(2):
                self._shown[row, column, half] = self._shown[self._rows, column, half]
                for end in range(2):
                    self._changes[row, column, half, end] = self._changes[self._rows, column, half, end]
        self._rows = row

    def _drain(self) -> Block:
        block = Block(*[part[: self._rows].copy() for part in self._block])
        self._copy_open_step(0)
        return block
