"""Sensors that go wrong."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from random import Random
from typing import NamedTuple

from streamhmm.home import MINUTE, Reading, State

_OPPOSITE = {State.ON: State.OFF, State.OFF: State.ON}


class Flaw(StrEnum):
    CHATTERS = "chatters"  # flips for a moment every couple of minutes
    STUCK = "stuck"  # stays on
    DEAD = "dead"  # stays off
    OFFLINE = "offline"  # is reported unavailable
    BACKWARDS = "backwards"


_LAST_WORDS = {Flaw.STUCK: State.ON, Flaw.DEAD: State.OFF, Flaw.OFFLINE: State.UNAVAILABLE}


class Fault(NamedTuple):
    sensor: str
    flaw: Flaw
    day: int = 0  # when it begins; it is never mended


def spoil(readings: Iterable[Reading], fault: Fault, since: float, chance: Random) -> Iterator[Reading]:
    """The readings as they would be with that fault from `since` on."""
    true = shown = State.OFF
    due = since  # when the flaw next acts by itself
    for reading in readings:
        while due <= reading.time:
            state = _LAST_WORDS.get(fault.flaw) or _OPPOSITE[shown if fault.flaw is Flaw.CHATTERS else true]
            if state != shown:
                shown = state
                yield Reading(due, fault.sensor, shown)
            if fault.flaw is Flaw.CHATTERS:
                due = round(due + 0.2 + chance.expovariate(1 / (2 * MINUTE) if shown == true else 1), 3)
            else:
                due = float("inf")
        if reading.sensor != fault.sensor:
            yield reading
            continue
        true = state = reading.state
        if reading.time >= since:
            state = _OPPOSITE[true] if fault.flaw is Flaw.BACKWARDS else _LAST_WORDS.get(fault.flaw, true)
        if state != shown:
            shown = state
            yield reading._replace(state=shown)
