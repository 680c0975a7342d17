# cython: infer_types=True, cdivision=True
"""Viterbi over whole sequences. It keeps every score, and finds predecessors only along the final path."""

from __future__ import annotations

import cython
import numpy as np

if not cython.compiled:
    from streamhmm.hmm.kernels.pointers import INFINITY, Doubles, lookup
    from streamhmm.hmm.kernels.trellis import Trellis


class BestPath:
    def __init__(self, trellis: Trellis) -> None:
        dynamics = trellis.dynamics
        evidence = trellis.steps.log_weights()
        scores = np.empty((trellis.steps.lengths.max(initial=0), trellis.states))
        scratch = np.zeros(2 * trellis.width)
        self.trellis = trellis
        self.path = np.empty(trellis.length, dtype=np.intp)
        self.log_probability = 0.0
        self.log_start = self.trellis.hold(dynamics.log_start, trellis.states)
        self.log_forwards = self.trellis.hold(dynamics.log_forwards, trellis.stack_size)
        self.log_backwards = self.trellis.hold(dynamics.log_backwards, trellis.stack_size)
        self.evidence = self.trellis.hold(evidence, trellis.evidence_size)
        self.scores = self.trellis.hold(scores, scores.size)
        self.scratch = self.trellis.hold(scratch, scratch.size)
        self.path_at = self.trellis.hold_integers(self.path, trellis.length)
        with cython.nogil:
            self.impossible_step = _run(self)


def _run(best: BestPath) -> int:
    # With its sizes as constants, a tiny model's recursion unrolls and stays in registers.
    registers = cython.declare(cython.double[8])
    if best.trellis.states == 2:
        return _decode(best, 2, 4, registers)
    if best.trellis.states == 3:
        return _decode(best, 3, 4, registers)
    if best.trellis.states == 4:
        return _decode(best, 4, 4, registers)
    return _decode(best, best.trellis.states, best.trellis.width, best.scratch)


def _decode(best: BestPath, states: int, width: int, scratch: Doubles) -> int:
    """Returns the first impossible step, or -1."""
    current, extended = scratch, scratch + width
    first = 0
    for sequence in range(best.trellis.sequences):
        length = best.trellis.lengths[sequence]
        if length == 0:
            continue
        for state in range(states):
            extended[state] = best.log_start[state]
        for at in range(length):
            step = first + at
            if at:
                offset = lookup(best.trellis.matrices, step, 0) * states * width
                _extend(current, best.log_forwards + offset, states, width, extended)
            evidence = best.evidence + lookup(best.trellis.rows, step, step) * states
            for state in range(states):
                best.scores[at * states + state] = current[state] = extended[state] + evidence[state]

        impossible = _trace_back(best, first, length, states, width)
        if impossible >= 0:
            return impossible
        first += length
    return -1


def _trace_back(best: BestPath, first: int, length: int, states: int, width: int) -> int:
    scores = best.scores + (length - 1) * states
    chosen = best_state(scores, states)
    best.log_probability += scores[chosen]
    if scores[chosen] == -INFINITY:
        for at in range(length):
            scores = best.scores + at * states
            if scores[best_state(scores, states)] == -INFINITY:
                return first + at
    for at in range(length - 1, 0, -1):
        best.path_at[first + at] = chosen
        moves = best.log_backwards + lookup(best.trellis.matrices, first + at, 0) * states * width
        chosen = _step_back(chosen, best.scores + (at - 1) * states, moves, states, width)
    best.path_at[first] = chosen
    return -1


def best_state(scores: Doubles, states: int) -> int:
    """Here and in every other choice, a tie goes to the lowest state."""
    best = 0
    for state in range(1, states):
        if scores[state] > scores[best]:
            best = state
    return best


def _step_back(chosen: int, scores: Doubles, log_backwards: Doubles, states: int, width: int) -> int:
    if states > 4:
        return _best_source(scores, log_backwards + chosen * width, states)
    # Answering for every state, two bits each, is quicker than waiting to hear which one was chosen.
    answers = 0
    for state in range(states):
        answers |= _best_source(scores, log_backwards + state * width, states) << 2 * state
    return answers >> 2 * chosen & 3


def _best_source(scores: Doubles, log_moves: Doubles, states: int) -> int:
    best, peak = 0, scores[0] + log_moves[0]
    for state in range(1, states):
        score = scores[state] + log_moves[state]
        # No branch, since the processor could not predict it.
        best = max(best, state * (score > peak))
        peak = max(peak, score)
    return best


def _extend(scores: Doubles, matrix: Doubles, states: int, width: int, out: Doubles) -> None:
    """out[j] = max(scores + matrix[:, j]), a block of columns at a time. The last block may overlap."""
    if states <= 4:
        for target in range(states):
            out[target] = scores[0] + matrix[target]
        for state in range(1, states):
            for target in range(states):
                out[target] = max(out[target], scores[state] + matrix[state * width + target])
        return
    column = 0
    while width - column >= 32:
        _extend_columns(scores, matrix + column, states, width, 32, out + column)
        column += 32
    while width - column >= 12:
        _extend_columns(scores, matrix + column, states, width, 12, out + column)
        column += 12
    if column < width:
        _extend_columns(scores, matrix + (width - 8), states, width, 8, out + (width - 8))


def _extend_columns(
    scores: Doubles, matrix: Doubles, states: int, width: int, columns: int, out: Doubles
) -> None:
    best = cython.declare(cython.double[32])
    for column in range(columns):
        best[column] = scores[0] + matrix[column]
    for state in range(1, states):
        for column in range(columns):
            best[column] = max(best[column], scores[state] + matrix[state * width + column])
    for column in range(columns):
        out[column] = best[column]
