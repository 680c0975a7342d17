# cython: infer_types=True
"""Viterbi over whole sequences. It keeps every score, and looks for predecessors only along the final path."""

from __future__ import annotations

import cython
import numpy as np

if not cython.compiled:
    from streamhmm.hmm.kernels.pointers import INFINITY, Doubles, doubles, integers, lookup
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
        self.log_start = doubles(dynamics.log_start, trellis.states)
        self.log_forwards = doubles(dynamics.log_forwards, trellis.stack_size)
        self.log_backwards = doubles(dynamics.log_backwards, trellis.stack_size)
        self.evidence = doubles(evidence, trellis.evidence_rows * trellis.states)
        self.scores = doubles(scores, scores.size)
        self.scratch = doubles(scratch, scratch.size)
        self.states_at = integers(self.path, trellis.length)
        with cython.nogil:
            self.impossible_step = _run(self)


def _run(best: BestPath) -> int:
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
                current[state] = extended[state] + evidence[state]
            for state in range(states):
                best.scores[at * states + state] = current[state]

        scores = best.scores + (length - 1) * states
        chosen = best_state(scores, states)
        best.log_probability += scores[chosen]
        if scores[chosen] == -INFINITY:
            for at in range(length):
                scores = best.scores + at * states
                if scores[best_state(scores, states)] == -INFINITY:
                    return first + at
        for at in range(length - 1, 0, -1):
            best.states_at[first + at] = chosen
            offset = (lookup(best.trellis.matrices, first + at, 0) * states + chosen) * width
            chosen = _best_source(best.scores + (at - 1) * states, best.log_backwards + offset, states)
        best.states_at[first] = chosen
        first += length
    return -1


def best_state(scores: Doubles, states: int) -> int:
    """Here and in every other choice, a tie goes to the lowest state."""
    best = 0
    for state in range(1, states):
        if scores[state] > scores[best]:
            best = state
    return best


def _best_source(scores: Doubles, log_moves: Doubles, states: int) -> int:
    best, peak = 0, scores[0] + log_moves[0]
    for state in range(1, states):
        score = scores[state] + log_moves[state]
        best = state if score > peak else best
        peak = max(peak, score)
    return best


def _extend(scores: Doubles, matrix: Doubles, states: int, width: int, out: Doubles) -> None:
    column = 0
    while width - column >= 32:
        _extend_columns(scores, matrix + column, states, width, 32, out + column)
        column += 32
    while width - column >= 12:
        _extend_columns(scores, matrix + column, states, width, 12, out + column)
        column += 12
    while column < width:
        _extend_columns(scores, matrix + column, states, width, 4, out + column)
        column += 4


def _extend_columns(
    scores: Doubles, matrix: Doubles, states: int, width: int, columns: int, out: Doubles
) -> None:
    best: Doubles
    for column in range(columns):
        best[column] = scores[0] + matrix[column]
    for state in range(1, states):
        for column in range(columns):
            best[column] = max(best[column], scores[state] + matrix[state * width + column])
    for column in range(columns):
        out[column] = best[column]
