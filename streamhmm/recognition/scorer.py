# cython: infer_types=True, cdivision=True, boundscheck=False, wraparound=False, initializedcheck=False
"""Weighs each state at each step. Row by row, so that no rounding depends on how many rows come at once."""

from __future__ import annotations

from typing import NamedTuple

import cython
import numpy as np

from streamhmm.recognition.packing import Array
from streamhmm.recognition.states import CHANGED, IN_USE, OUTCOMES, PHASES, STEP

if not cython.compiled:
    from streamhmm.recognition.features import Features
    from streamhmm.recognition.observer import Observer


class Network(NamedTuple):
    """A classifier of activities: a linear one, plus one hidden layer of rectifiers."""

    inputs: Array  # (feature, activities and then hidden units); the last row is the bias
    outputs: Array  # (hidden unit, activity)


class Scores(NamedTuple):
    evidence: Array  # (row, state): logarithms
    symbols: Array  # (row, channel)
    marks: Array  # (row, sensor): CHANGED and IN_USE


class Scorer:
    def __init__(self, observer: Observer, logs: Array, network: Network | None, hindsight: bool) -> None:
        """`logs` is (channel, symbol, state)."""
        self._observer, self._logs = observer, logs
        self._classifies = network is not None
        if network is not None:
            self._features = Features(observer, hindsight)
            self._inputs, self._outputs = network
            self._units = np.zeros(network.inputs.shape[1], np.float32)

    def score(self, rows: int, hours: Array) -> Scores:
        """Take the first rows of the observer's block."""
        seen = self._observer
        scores = Scores(
            np.zeros((rows, self._logs.shape[2])),
            np.empty((rows, self._logs.shape[0]), np.uint8),
            np.empty((rows, len(seen.traces)), np.uint8),
        )
        evidence, symbols, marks = scores
        for row in range(rows):
            seen.look(row)
            for column in range(len(seen.traces)):
                trace = seen.traces[column]
                marks[row, column] = CHANGED * trace.changed + IN_USE * trace.held
            for channel in range(self._logs.shape[0]):
                symbols[row, channel] = symbol = seen.symbols[channel]
                # A step that has only begun says little about sensors that have not fired yet.
                weight = 1 if symbol % OUTCOMES else seen.seconds[row] / STEP
                for state in range(self._logs.shape[2]):
                    evidence[row, state] += weight * self._logs[channel, symbol, state]
            if self._classifies:
                self._features.describe(row, hours[row])
                self._classify()
                for state in range(self._logs.shape[2]):
                    evidence[row, state] += self._units[state // PHASES]
            seen.commit(row)
        return scores

    def _classify(self) -> None:
        """Leaves each activity's score at the start of `_units`."""
        seen, width, activities = self._features, self._inputs.shape[1], self._outputs.shape[1]
        for unit in range(width):
            self._units[unit] = self._inputs[seen.size, unit]
        # Four features at a time, because storing a unit costs more than adding to it.
        for at in range(0, seen.count, 4):
            a, b, c, d = seen.indices[at], seen.indices[at + 1], seen.indices[at + 2], seen.indices[at + 3]
            w, x, y, z = seen.values[at], seen.values[at + 1], seen.values[at + 2], seen.values[at + 3]
            for unit in range(width):
                half = w * self._inputs[a, unit] + x * self._inputs[b, unit]
                self._units[unit] += half + (y * self._inputs[c, unit] + z * self._inputs[d, unit])
        for unit in range(activities, width):
            if (value := self._units[unit]) > 0:
                for activity in range(activities):
                    self._units[activity] += value * self._outputs[unit - activities, activity]
