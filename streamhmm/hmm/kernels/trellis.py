# cython: infer_types=True
"""The border between arrays and pointers: nothing crosses it unchecked."""

from __future__ import annotations

import cython
import numpy as np

if not cython.compiled:
    from streamhmm.hmm._arrays import Floats, Indices
    from streamhmm.hmm.dynamics import Dynamics
    from streamhmm.hmm.kernels.pointers import INFINITY, Doubles, Integers, doubles, integers
    from streamhmm.hmm.steps import Steps


class Trellis:
    """Dynamics and steps that are known to fit each other, for the length of one call."""

    def __init__(self, dynamics: Dynamics, steps: Steps) -> None:
        self.dynamics = dynamics
        self.steps = steps
        self._held: list[Floats | Indices | None] = []
        self.states = dynamics.states
        self.width = dynamics.width
        self.trusted_floor = dynamics.trusted_floor
        self.length = len(steps)
        self.sequences = len(steps.lengths)
        self.evidence_size = len(steps.evidence) * self.states
        matrix_count = len(dynamics.transitions)
        self.stack_size = matrix_count * self.states * self.width
        if steps.matrices is None and matrix_count > 1:
            raise ValueError(f"there are {matrix_count} transition matrices, so the steps need `matrices`")
        if steps.matrices is not None and len(steps.matrices) != self.length:
            raise ValueError(f"matrices has {len(steps.matrices)} entries for {self.length} steps")
        self.lengths = self.hold_integers(steps.lengths, self.sequences)
        self.rows = self.hold_integers(steps.rows, self.length)
        self.matrices = self.hold_integers(steps.matrices, self.length)
        self._check_lengths()
        self._check_evidence()
        _check_indices("rows", self.rows, self.length, len(steps.evidence))
        _check_indices("matrices", self.matrices, self.length, matrix_count)

    def hold(self, array: Floats | None, count: int) -> Doubles:
        """A pointer to exactly `count` entries, or NULL for None, that lasts as long as the trellis."""
        self._held.append(array)
        return doubles(array, count)

    def hold_integers(self, array: Indices | None, count: int) -> Integers:
        self._held.append(array)
        return integers(array, count)

    def sum_first_rows(self, table: Floats) -> Floats:
        """Of a table with a row for each step, the sum of the rows that begin a sequence."""
        result = np.zeros(self.states)
        sums, row = doubles(result, self.states), doubles(table, self.length * self.states)
        for sequence in range(self.sequences):
            for state in range(self.states if self.lengths[sequence] else 0):
                sums[state] += row[state]
            row += self.lengths[sequence] * self.states
        return result

    def _check_lengths(self) -> None:
        _check_indices("lengths", self.lengths, self.sequences, self.length + 1)
        left = self.length
        for sequence in range(self.sequences):
            left = max(left - self.lengths[sequence], -1)
        if left:
            raise ValueError(f"lengths add up to {self.steps.lengths.sum()}, not to {self.length} steps")

    def _check_evidence(self) -> None:
        table = self.steps.evidence
        if table.shape[1] != self.states:
            raise ValueError(f"evidence has {table.shape[1]} columns for {self.states} states")
        values = doubles(table, self.evidence_size)
        lowest = -INFINITY if self.steps.logs else 0.0
        for at in range(self.evidence_size):
            if not lowest <= values[at] < INFINITY:
                raise ValueError(f"evidence{list(divmod(at, self.states))} is {values[at]}")


def _check_indices(name: str, indices: Integers, count: int, limit: int) -> None:
    if indices:
        for at in range(count):
            if not 0 <= indices[at] < limit:
                raise ValueError(f"{name}[{at}] is {indices[at]}, outside 0 to {limit - 1}")
