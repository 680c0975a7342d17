# cython: infer_types=True, cdivision=True
"""Viterbi over whole sequences. It keeps every score, and finds predecessors only along the final path."""

from __future__ import annotations

import cython
import numpy as np

if not cython.compiled:
    from streamhmm.hmm.kernels.pointers import INFINITY, Doubles, lookup
    from streamhmm.hmm.kernels.trellis import Trellis


class BestPath:
    """`arrivals` has the best score on arriving at each state of each step, before that step's evidence."""

    def __init__(self, trellis: Trellis) -> None:
        dynamics = trellis.dynamics
        # Each row may spill a little into the next before that is written, so the last needs room to.
        rows = int(trellis.steps.lengths.max(initial=0)) if trellis.states > 4 else 0
        arrivals = np.empty(rows * trellis.states + trellis.width)
        self.trellis = trellis
        self.path = np.empty(trellis.length, dtype=np.intp)
        self.log_probability = 0.0
        self.log_start = self.trellis.hold(dynamics.log_start, trellis.states)
        self.log_forwards = self.trellis.hold(dynamics.log_forwards, trellis.stack_size)
        self.log_backwards = self.trellis.hold(dynamics.log_backwards, trellis.stack_size)
        self.evidence = self.trellis.hold(trellis.steps.log_weights(), trellis.evidence_size)
        self.arrivals = self.trellis.hold(arrivals, arrivals.size)
        self.path_at = self.trellis.hold_integers(self.path, trellis.length)
        with cython.nogil:
            self.impossible_step = _run(self)


def _run(best: BestPath) -> int:
    """Like each function that decodes, it returns the first impossible step, or -1."""
    first, states = 0, best.trellis.states
    for sequence in range(best.trellis.sequences):
        length = best.trellis.lengths[sequence]
        if length == 0:
            continue
        # With its size as a constant, a tiny model's recursion unrolls and stays in registers.
        if states == 2:
            impossible = _decode_tiny(best, first, length, 2)
        elif states == 3:
            impossible = _decode_tiny(best, first, length, 3)
        elif states <= 4:
            impossible = _decode_tiny(best, first, length, states)
        else:
            impossible = _decode(best, first, length, states, best.trellis.width)
        if impossible >= 0:
            return impossible
        first += length
    return -1


def _decode_tiny(best: BestPath, first: int, length: int, states: int) -> int:
    """Needs no table: until it is traced, the path holds every state's predecessor, in two bits each."""
    scores = cython.declare(cython.double[4], [0.0] * 4)
    arrivals = cython.declare(cython.double[4], [0.0] * 4)
    peak = 0.0
    for state in range(states):
        arrivals[state] = best.log_start[state]
    for step in range(first, first + length):
        if step > first:
            moves, sources = best.log_forwards + lookup(best.trellis.matrices, step, 0) * states * 4, 0
            for target in range(states):
                arrivals[target], source = scores[0] + moves[target], 0
                for state in range(1, states):
                    score = scores[state] + moves[state * 4 + target]
                    source = max(source, state * (score > arrivals[target]))
                    arrivals[target] = max(arrivals[target], score)
                sources |= source << 2 * target
            best.path_at[step] = sources
        evidence, peak = _evidence(best, step, states), -INFINITY
        for state in range(states):
            scores[state] = arrivals[state] + evidence[state]
            peak = max(peak, scores[state])
        if peak == -INFINITY:
            return step
    best.log_probability += peak
    chosen = 0
    for state in range(states - 1, -1, -1):
        chosen = state if scores[state] == peak else chosen
    for step in range(first + length - 1, first, -1):
        best.path_at[step], chosen = chosen, best.path_at[step] >> 2 * chosen & 3
    best.path_at[first] = chosen
    return -1


def _decode(best: BestPath, first: int, length: int, states: int, width: int) -> int:
    for state in range(states):
        best.arrivals[state] = best.log_start[state]
    for at in range(length - 1):
        moves = best.log_forwards + lookup(best.trellis.matrices, first + at + 1, 0) * states * width
        _extend(best.arrivals + at * states, _evidence(best, first + at, states), moves, states, width)

    arrivals, evidence = best.arrivals + (length - 1) * states, _evidence(best, first + length - 1, states)
    chosen = _best_state(arrivals, evidence, states)
    best.log_probability += arrivals[chosen] + evidence[chosen]
    if arrivals[chosen] + evidence[chosen] == -INFINITY:
        return _first_impossible(best, first, length)
    for at in range(length - 2, -1, -1):
        best.path_at[first + at + 1] = chosen
        moves = (
            best.log_backwards + (lookup(best.trellis.matrices, first + at + 1, 0) * states + chosen) * width
        )
        chosen = _source(
            chosen, best.arrivals + at * states, _evidence(best, first + at, states), moves, states
        )
    best.path_at[first] = chosen
    return -1


def _first_impossible(best: BestPath, first: int, length: int) -> int:
    states = best.trellis.states
    for at in range(length - 1):
        arrivals, evidence = best.arrivals + at * states, _evidence(best, first + at, states)
        chosen = _best_state(arrivals, evidence, states)
        if arrivals[chosen] + evidence[chosen] == -INFINITY:
            return first + at
    return first + length - 1


def _evidence(best: BestPath, step: int, states: int) -> Doubles:
    return best.evidence + lookup(best.trellis.rows, step, step) * states


def _best_state(arrivals: Doubles, evidence: Doubles, states: int) -> int:
    """Here and in every other choice, a tie goes to the lowest state."""
    chosen = 0
    for state in range(1, states):
        if arrivals[state] + evidence[state] > arrivals[chosen] + evidence[chosen]:
            chosen = state
    return chosen


def _source(target: int, arrivals: Doubles, evidence: Doubles, moves: Doubles, states: int) -> int:
    """The first state whose move attains the target's score in the next row: a count of those before it."""
    source, missed = 0, 1
    for state in range(states - 1):
        missed &= arrivals[state] + evidence[state] + moves[state] < arrivals[states + target]
        source += missed
    return source


def _extend(arrivals: Doubles, evidence: Doubles, moves: Doubles, states: int, width: int) -> None:
    """Writes the next row of arrivals, a block of columns at a time. The last block may overlap."""
    first = 0
    while width - first >= 32:
        _extend_columns(arrivals, evidence, moves, states, width, first, 32)
        first += 32
    while width - first >= 12:
        _extend_columns(arrivals, evidence, moves, states, width, first, 12)
        first += 12
    if first < width:
        _extend_columns(arrivals, evidence, moves, states, width, width - 8, 8)


def _extend_columns(
    arrivals: Doubles, evidence: Doubles, moves: Doubles, states: int, width: int, first: int, columns: int
) -> None:
    peaks = cython.declare(cython.double[32])
    for column in range(columns):
        peaks[column] = arrivals[0] + evidence[0] + moves[first + column]
    for state in range(1, states):
        score, row = arrivals[state] + evidence[state], moves + state * width + first
        for column in range(columns):
            peaks[column] = max(peaks[column], score + row[column])
    for column in range(columns):
        arrivals[states + first + column] = peaks[column]
