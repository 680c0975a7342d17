"""The few sensor facts that speak most for an activity, in plain words."""

from __future__ import annotations

import cython
import numpy as np

from streamhmm.home import HOUR, MINUTE, Kind
from streamhmm.recognition.model import Model
from streamhmm.recognition.packing import Array
from streamhmm.recognition.roles import channels_of
from streamhmm.recognition.states import (
    AT_REST,
    CHANGED,
    FIRST,
    HELD,
    IN_USE,
    LAST,
    MIDDLE,
    NEVER,
    PHASES,
    QUIET,
)

if not cython.compiled:
    from streamhmm.recognition.observer import Trace

MOST_REASONS = 3
# Logarithms of how much likelier an activity must make a fact, for it to be a reason.
TELLING_CHANGE, TELLING_USE = 1.0, 0.01
LEVELS_FIRST = 100.0  # a bed that is occupied says more than any one change
RECENT = 10 * MINUTE
NOTHING_ELSE = "no sensor points to anything else"

_CHANGES = {
    **dict.fromkeys((Kind.BED, Kind.SEAT, Kind.MOTION), "sensed movement"),
    **dict.fromkeys((Kind.ENTRANCE, Kind.DOOR, Kind.FRIDGE, Kind.CUPBOARD), "opened or closed"),
    Kind.PRESENCE: "came or went",
    Kind.OTHER: "changed",
}
_USES = {
    Kind.BED: "occupied",
    Kind.SEAT: "occupied",
    Kind.MOTION: "sensing movement",
    Kind.PRESENCE: "at home",
}


def change_weights(model: Model, phase: int) -> Array:
    """(activity, sensor): above 0 if that phase makes a change much likelier than most activities do."""
    quiet = model.emissions[channels_of(model.home)[1], phase::PHASES, AT_REST, QUIET].T
    return _against_most(1 - quiet) - TELLING_CHANGE


def _against_most(chances: Array) -> Array:
    logs = np.log(chances)
    return np.asarray(logs - np.quantile(logs, 0.4, axis=0, method="lower") if logs.size else logs)


class Reasons:
    def __init__(self, model: Model) -> None:
        sensors = model.home.sensors.items()
        self._changes = [f"{name} {_CHANGES.get(sensor.kind, 'was used')}" for name, sensor in sensors]
        self._uses = [(name, _USES.get(sensor.kind, "in use")) for name, sensor in sensors]
        self._change_weights = np.maximum(change_weights(model, FIRST), change_weights(model, LAST))
        # Any stir by a person speaks for idle, once it has not been taken for something else.
        self._idle = model.idle
        for column, (_, sensor) in enumerate(sensors):
            self._change_weights[model.idle, column] = not sensor.pets
        stays = model.emissions[channels_of(model.home)[1], MIDDLE::PHASES, HELD, QUIET].T
        self._use_weights = _against_most(stays) - TELLING_USE

    def of_belief(self, activity: int, traces: list[Trace], time: float) -> tuple[str, ...]:
        latest = NEVER
        for trace in traces:
            if trace.human:
                latest = max(latest, trace.changed_at)
        facts = []
        for column, trace in enumerate(traces):
            age, weight = time - trace.changed_at, self._change_weights[activity, column]
            if trace.held and self._use_weights[activity, column] > 0:
                name, use = self._uses[column]
                facts.append((-self._use_weights[activity, column] - LEVELS_FIRST, f"{name} is {use}"))
            elif activity == self._idle and trace.health.seats and not trace.held and age < RECENT:
                facts.append((-1 / (1 + age / MINUTE), f"{self._uses[column][0]} is empty"))
            elif weight > 0 and (age < RECENT or trace.changed_at == latest > NEVER):
                when = "just now" if age < MINUTE else f"{_span(age)} ago"
                facts.append((-weight / (1 + age / MINUTE), f"{self._changes[column]} {when}"))
        if latest > NEVER and time - latest >= RECENT:
            facts.append((0, f"no sign of movement for {_span(time - latest)}"))
        return _weightiest(facts)

    def of_episode(self, activity: int, marks: bytes) -> tuple[str, ...]:
        """`marks` are those of all its steps so far."""
        facts = []
        for column, mark in enumerate(marks):
            weight = self._change_weights[activity, column]
            if mark & IN_USE and self._use_weights[activity, column] > 0:
                name, use = self._uses[column]
                facts.append((-weight - LEVELS_FIRST, f"{name} was {use}"))
            elif mark & CHANGED and weight > 0:
                name, use = self._uses[column]
                left = activity == self._idle and use == "occupied"
                facts.append((-weight, f"{name} was left" if left else self._changes[column]))
        return _weightiest(facts)


def _weightiest(facts: list[tuple[float, str]]) -> tuple[str, ...]:
    return tuple([words for _, words in sorted(facts)[:MOST_REASONS]]) or (NOTHING_ELSE,)


def _span(seconds: float) -> str:
    return f"{int(seconds // MINUTE)} min" if seconds < 2 * HOUR else f"{int(seconds // HOUR)} h"
