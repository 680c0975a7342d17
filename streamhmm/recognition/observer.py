# cython: infer_types=True, cdivision=True, boundscheck=False, wraparound=False, initializedcheck=False
"""Remembers what each sensor has been doing, and says what each channel did in a step.

Training and live use both see the home through this, and so see the same.
"""

from __future__ import annotations

from collections.abc import Mapping

import cython
import numpy as np

from streamhmm.home import Home, Kind, Room, Sensor
from streamhmm.recognition.roles import channels_of, room_of
from streamhmm.recognition.states import (
    AT_REST,
    DOWN,
    ENDS_FREE,
    ENDS_HELD,
    HELD,
    JUST_USED,
    MISSING,
    NEVER,
    ON,
    OUTCOMES,
    QUIET,
    STEP,
)
from streamhmm.recognition.stepper import Block

if not cython.compiled:
    from streamhmm.recognition.health import Health

# Changes come in bursts, so for this many steps after one, the next is less of a surprise.
BURST_STEPS = 3
SEATED_BURST_STEPS = 15
# What is left, a step later, of a count over about 5 minutes and of one over about 20.
SHORT_KEPT, LONG_KEPT = 0.82, 0.95
FAINTEST_COUNT = 0.02
# The same for counts that only fade in steps with a sign of someone, so that a silence keeps its cause.
FEW_KEPT, MANY_KEPT = 0.6, 0.9
SHORT_LULL, LONG_LULL = 3600.0, 4 * 3600.0  # seconds without a sign of anyone: an errand, and a night


class Trace:
    """One sensor. Underscored attributes stand as of the last closed step, the others as last looked at."""

    def __init__(self, sensor: Sensor, channel: int) -> None:
        self.channel = channel
        self.room = list(Room).index(room_of(sensor))
        self.human = not sensor.pets and sensor.kind is not Kind.PRESENCE
        self.health = Health(sensor.kind)
        self._on = self._held = self.on = self.held = False
        self.fired = self.changed = self.down = self.mute = False
        self._changed_at = self.changed_at = NEVER
        self._short = self._long = self.short_count = self.long_count = 0.0
        self._few = self._many = self.of_few = self.of_many = 0.0
        self.context = AT_REST

    def save(self) -> list[float]:
        counts = [self._short, self._long, self._few, self._many]
        return [self._on, self._held, self._changed_at, *counts, *self.health.save()]

    def restore(self, saved: list[float]) -> None:
        self._on, self._held = self.on, self.held = bool(saved[0]), bool(saved[1])
        self._changed_at, self._short, self._long = self.changed_at, self.short_count, self.long_count = (
            saved[2:5]
        )
        self._few, self._many = self.of_few, self.of_many = saved[5:7]
        self.health.restore(saved[7:])

    def look(self, shown: int, change: float) -> None:
        """`change` is the time of the step's last change, or NEVER."""
        health = self.health
        self.fired = change > NEVER
        self.down = shown == DOWN
        self.on = self._on if self.down else shown == ON
        self.held = not self.down and health.holds(self.on, self.fired or self.on != self._on)
        self.changed = self.fired and (not health.chatters or self.held != self._held)
        self.changed_at = change if self.changed else self._changed_at
        self.short_count = _faded(self._short, SHORT_KEPT) + self.changed
        self.long_count = _faded(self._long, LONG_KEPT) + self.changed
        self.of_few, self.of_many = self._few, self._many
        if self._held if self.changed else self.held:
            self.context = HELD
        else:
            in_burst = health.steady < (SEATED_BURST_STEPS if health.seats else BURST_STEPS)
            self.context = JUST_USED if in_burst and self._short and not health.chatters else AT_REST
        stuck = health.seats and (health.doubted or self.on != health.backwards)
        if self.changed or self.context == HELD:
            self.mute = False
        else:
            self.mute = self.down or (
                health.twitches if self.context == JUST_USED else stuck or health.chatters
            )

    def count_stir(self) -> None:
        """There was a sign of someone in the step last looked at."""
        self.of_few = _faded(self._few, FEW_KEPT) + self.changed
        self.of_many = _faded(self._many, MANY_KEPT) + self.changed

    def commit(self, life_elsewhere: bool) -> None:
        if not self.down:
            self.health.note(self._on, self.on, self.fired or self.on != self._on, life_elsewhere)
        self._on, self._held, self._changed_at = self.on, self.held, self.changed_at
        self._short, self._long = self.short_count, self.long_count
        self._few, self._many = self.of_few, self.of_many


class Observer:
    def __init__(self, home: Home) -> None:
        channels, numbers = channels_of(home)
        self.names = list(home.sensors)
        self.traces = [Trace(*each) for each in zip(home.sensors.values(), numbers, strict=True)]
        self.symbols = np.zeros(len(channels), np.uint8)  # of the row last looked at
        self._contexts, self._held, self._changed = np.zeros((3, len(channels)), np.int8)
        self._next_step = 0
        # The last sign of anyone, and the ends of the last short and the last long lull.
        self._stirred_at = self._resumed_at = self._woke_at = NEVER
        self.stirred_at = self.resumed_at = self.woke_at = NEVER

    def save(self) -> tuple[list[float], dict[str, list[float]]]:
        times = [self._next_step, self._stirred_at, self._resumed_at, self._woke_at]
        return times, {name: t.save() for name, t in zip(self.names, self.traces, strict=True)}

    def restore(self, times: list[float], traces: Mapping[str, list[float]]) -> None:
        self._next_step = int(times[0])
        self._stirred_at, self._resumed_at, self._woke_at = times[1:]
        for name, trace in zip(self.names, self.traces, strict=True):
            if name in traces:
                trace.restore(traces[name])

    def load(self, block: Block) -> None:
        self.steps, self.seconds, self.closed, self.shown, self.changes = block

    def look(self, row: int) -> None:
        """Bring the traces and symbols to the end of a row of the loaded block."""
        start = float(self.steps[row] * STEP)
        forgotten = self.steps[row] - self._next_step > SEATED_BURST_STEPS
        for channel in range(self.symbols.shape[0]):
            self._contexts[channel] = -1
            self._held[channel] = self._changed[channel] = 0
        self.stirred_at, self.resumed_at, self.woke_at = NEVER, self._resumed_at, self._woke_at
        for column in range(len(self.traces)):
            trace = self.traces[column]
            if forgotten:
                trace._short = trace._long = 0
            last = max(self.changes[row, column, 0, 1], self.changes[row, column, 1, 1])
            trace.look(self.shown[row, column, 1], NEVER if last < 0 else start + last / 1000.0)
            if trace.changed and trace.human:
                self.stirred_at = max(self.stirred_at, trace.changed_at)
            if not trace.mute:
                self._contexts[trace.channel] = max(self._contexts[trace.channel], trace.context)
                self._held[trace.channel] |= trace.held
                self._changed[trace.channel] |= trace.changed
        for channel in range(self.symbols.shape[0]):
            outcome = QUIET if not self._changed[channel] else ENDS_HELD if self._held[channel] else ENDS_FREE
            context = self._contexts[channel]
            self.symbols[channel] = MISSING if context < 0 else context * OUTCOMES + outcome
        if self.stirred_at > NEVER:
            self._note_stir()
        else:
            self.stirred_at = self._stirred_at

    def _note_stir(self) -> None:
        for trace in self.traces:
            trace.count_stir()
        if self.stirred_at - self._stirred_at > SHORT_LULL:
            self.resumed_at = self.stirred_at
        if self.stirred_at - self._stirred_at > LONG_LULL:
            self.woke_at = self.stirred_at

    def commit(self, row: int) -> None:
        """Go on from the row last looked at, unless it was only a glimpse."""
        if not self.closed[row]:
            return
        lively_rooms = 0
        for trace in self.traces:
            lively_rooms |= (trace.changed and trace.human) << trace.room
        for trace in self.traces:
            trace.commit(lively_rooms & ~(1 << trace.room) != 0)
        self._stirred_at, self._resumed_at, self._woke_at = self.stirred_at, self.resumed_at, self.woke_at
        self._next_step = self.steps[row] + 1


def _faded(count: float, kept: float) -> float:
    return count * kept if count > FAINTEST_COUNT else 0
