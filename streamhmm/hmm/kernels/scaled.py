# cython: infer_types=True, cdivision=True
"""Forward and backward on plain weights. Fast, and gives up wherever underflow could change the answer."""

from __future__ import annotations

import cython
import numpy as np

if not cython.compiled:
    from streamhmm.hmm._arrays import Floats
    from streamhmm.hmm.kernels.pointers import Doubles, Pair, as_pairs, log, lookup
    from streamhmm.hmm.kernels.trellis import Trellis

# A vector is rescaled only when its sum leaves this range, which keeps division and log out of most steps.
LOW, HIGH = 1e-50, 1e3
# One step that throws the sum beyond these is left to the logarithmic kernels.
LOWEST, HIGHEST = 1e-120, 1e50


class ScaledPasses:
    """Underflow costs a state at most 1e-300 or so. That is harmless so long as the next step gives every
    reachable state far more, which `_lost_a_state` checks.
    """

    def __init__(self, trellis: Trellis, evidence: Floats, table: Floats | None) -> None:
        dynamics = trellis.dynamics
        scratch = np.zeros(5 * trellis.width)
        self.trellis = trellis
        self.log_likelihood = 0.0
        # If every move has some weight, every state is refilled at each step and none can be lost.
        self.dense = dynamics.lightest_move * LOW >= trellis.trusted_floor
        self.start = self.trellis.hold(dynamics.start, trellis.states)
        self.forwards = self.trellis.hold(dynamics.forwards, trellis.stack_size)
        self.evidence = self.trellis.hold(evidence, trellis.evidence_size)
        self.table = self.trellis.hold(table, trellis.length * trellis.states)
        self.scratch = self.trellis.hold(scratch, 5 * trellis.width)
        # The predicted weights of the states that the evidence allows, at this step and the one before.
        self.reached = self.scratch + 3 * self.trellis.width

    def forward(self) -> bool:
        """Finds the likelihood, and fills any table with filtered beliefs. False if it gave up."""
        with cython.nogil:
            finished = _run_forward(self)
        return finished != 0

    def backward(self, flows: Floats | None, row_counts: Floats | None) -> None:
        """Smooths the table in place. `flows` times the transitions gives the expected moves."""
        trellis = self.trellis
        assert self.table, "there is no table to smooth"
        self.backwards = trellis.hold(trellis.dynamics.backwards, trellis.stack_size)
        self.flows = trellis.hold(flows, trellis.stack_size)
        self.row_counts = trellis.hold(row_counts, trellis.evidence_size)
        with cython.nogil:
            _run_backward(self)


def _run_forward(passes: ScaledPasses) -> int:
    # With its sizes as constants, a tiny model's recursion unrolls and stays in registers.
    registers = cython.declare(cython.double[12], [0.0] * 12)
    if passes.trellis.states == 2:
        return _forward(passes, 2, 4, registers)
    if passes.trellis.states == 3:
        return _forward(passes, 3, 4, registers)
    if passes.trellis.states == 4:
        return _forward(passes, 4, 4, registers)
    return _forward(passes, passes.trellis.states, passes.trellis.width, passes.scratch)


def _run_backward(passes: ScaledPasses) -> int:
    registers = cython.declare(cython.double[12], [0.0] * 12)
    if passes.trellis.states == 2:
        _backward(passes, 2, 4, registers)
    elif passes.trellis.states == 3:
        _backward(passes, 3, 4, registers)
    elif passes.trellis.states == 4:
        _backward(passes, 4, 4, registers)
    else:
        _backward(passes, passes.trellis.states, passes.trellis.width, passes.scratch)
    return 0


def _forward(passes: ScaledPasses, states: int, width: int, scratch: Doubles) -> bool:
    belief, predicted = scratch, scratch + width
    first = 0
    for sequence in range(passes.trellis.sequences):
        total = 1.0
        for step in range(first, first + passes.trellis.lengths[sequence]):
            weights = passes.evidence + lookup(passes.trellis.rows, step, step) * states
            matrix = passes.forwards + lookup(passes.trellis.matrices, step, 0) * states * width
            if step == first:
                _scale(passes.start, 1.0, states, predicted)
            else:
                _multiply(belief, matrix, states, width, predicted)
            if not passes.dense:
                latest = passes.reached + step % 2 * states
                for state in range(states):
                    latest[state] = predicted[state] * (weights[state] > 0)
                if step != first and _lost_a_state(passes, step, weights, matrix):
                    return False
            total = _weigh(predicted, weights, states, belief)
            if not LOW < total < HIGH:
                if not LOWEST < total < HIGHEST:
                    return False
                passes.log_likelihood += log(total)
                _scale(belief, 1 / total, states, belief)
                total = 1.0
            if passes.table:
                _scale(belief, 1 / total, states, passes.table + step * states)
        passes.log_likelihood += log(total)
        first += passes.trellis.lengths[sequence]
    return True


def _backward(passes: ScaledPasses, states: int, width: int, scratch: Doubles) -> None:
    # Up to a factor, future is P(later evidence | state), and onward includes the step's own evidence.
    future, onward, joint = scratch, scratch + width, scratch + 2 * width
    last = passes.trellis.length - 1
    for sequence in range(passes.trellis.sequences - 1, -1, -1):
        for step in range(last, last - passes.trellis.lengths[sequence], -1):
            belief = passes.table + step * states
            offset = lookup(passes.trellis.matrices, min(step + 1, last), 0) * states * width
            if step == last:
                for state in range(states):
                    future[state] = 1.0
            else:
                _multiply(onward, passes.backwards + offset, states, width, future)
            total = _weigh(belief, future, states, joint)
            if passes.flows and step != last:
                _add_outer(belief, onward, 1 / total, states, width, passes.flows + offset)
            if not LOW < total < HIGH:
                _scale(future, 1 / total, states, future)
            row = lookup(passes.trellis.rows, step, step) * states
            for state in range(states):
                # The future of a state that cannot be reached may grow without bound.
                onward[state] = future[state] * (passes.evidence[row + state] * (belief[state] > 0))
            _scale(joint, 1 / total, states, belief)
            if passes.row_counts:
                _add_scaled(joint, 1 / total, states, passes.row_counts + row)
        last -= passes.trellis.lengths[sequence]


def _lost_a_state(passes: ScaledPasses, step: int, weights: Doubles, matrix: Doubles) -> bool:
    """Whether a state is too faint to trust, yet can be reached from one that was possible a step ago."""
    states, width = passes.trellis.states, passes.trellis.width
    latest, previous = passes.reached + step % 2 * states, passes.reached + (1 - step % 2) * states
    for state in range(states):
        if latest[state] < passes.trellis.trusted_floor and weights[state] > 0:
            for source in range(states):
                if previous[source] > 0 and matrix[source * width + state] > 0:
                    return True
    return False


def _weigh(values: Doubles, weights: Doubles, states: int, out: Doubles) -> float:
    # Reading pairs just as they were written spares the processor a stall.
    paired = states // 2 if states > 4 else 0
    totals: Doubles = cython.declare(cython.double[2], [0.0] * 2)
    for pair in range(paired):
        product = as_pairs(values)[pair] * as_pairs(weights)[pair]
        as_pairs(out)[pair] = product
        as_pairs(totals)[0] += product
    for state in range(2 * paired, states):
        out[state] = values[state] * weights[state]
        totals[state % 2] += out[state]
    return totals[0] + totals[1]


def _scale(values: Doubles, factor: float, states: int, out: Doubles) -> None:
    for state in range(states):
        out[state] = values[state] * factor


def _add_scaled(values: Doubles, factor: float, count: int, out: Doubles) -> None:
    for at in range(count):
        out[at] += values[at] * factor


def _add_outer(left: Doubles, right: Doubles, factor: float, states: int, width: int, out: Doubles) -> None:
    for state in range(states):
        if left[state] > 0:
            _add_scaled(right, left[state] * factor, width if states > 4 else states, out + state * width)


def multiply(vector: Doubles, matrix: Doubles, states: int, width: int, out: Doubles) -> int:
    """out = vector @ matrix, a block of columns at a time, so that the sums stay in registers."""
    _multiply(vector, matrix, states, width, out)
    return 0


def _multiply(vector: Doubles, matrix: Doubles, states: int, width: int, out: Doubles) -> None:
    if states <= 4:
        for target in range(states):
            out[target] = vector[0] * matrix[target]
            for state in range(1, states):
                out[target] += vector[state] * matrix[state * width + target]
        return
    column = 0
    while width - column >= 32:
        _multiply_wide(vector, matrix + column, states, width, out + column)
        column += 32
    while width - column >= 12:
        _multiply_pairs(vector, matrix + column, states, width, 6, out + column)
        column += 12
    while column < width:
        _multiply_pairs(vector, matrix + column, states, width, 2, out + column)
        column += 4


def _multiply_wide(vector: Doubles, matrix: Doubles, states: int, width: int, out: Doubles) -> None:
    sums = cython.declare(cython.double[32])
    for column in range(32):
        sums[column] = vector[0] * matrix[column]
    for state in range(1, states):
        for column in range(32):
            sums[column] += vector[state] * matrix[state * width + column]
    for column in range(32):
        out[column] = sums[column]


def _multiply_pairs(
    vector: Doubles, matrix: Doubles, states: int, width: int, pairs: int, out: Doubles
) -> None:
    sums = cython.declare(Pair[6])
    for pair in range(pairs):
        sums[pair] = as_pairs(matrix)[pair] * vector[0]
    for state in range(1, states):
        for pair in range(pairs):
            sums[pair] += as_pairs(matrix + state * width)[pair] * vector[state]
    for pair in range(pairs):
        as_pairs(out)[pair] = sums[pair]
