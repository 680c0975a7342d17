# cython: infer_types=True
"""Drawing and counting the steps of a chain, each in one pass and with no temporary arrays."""

from __future__ import annotations

import cython
import numpy as np

if not cython.compiled:
    from streamhmm.hmm._arrays import Floats, Indices
    from streamhmm.hmm.kernels.pointers import Doubles, doubles, integers


def draw_states(start: Floats, moves: Floats, draws: Floats) -> Indices:
    """A state for each uniform draw. `start` and `moves` are `thresholds`."""
    states, length = len(start), len(draws)
    result = np.empty(length, dtype=np.intp)
    row, rows = doubles(start, states), doubles(moves, states * states)
    draw, path = doubles(draws, length), integers(result, length)
    for step in range(length):
        path[step] = _pick(row, states, draw[step])
        row = rows + path[step] * states
    return result


def draw_symbols(emissions: Floats, states: Indices, draws: Floats) -> Indices:
    """`emissions` are `thresholds`. State 0 takes the first of the draws, state 1 the next, and so on."""
    symbols, length = emissions.shape[1], len(states)
    visits = np.bincount(states, minlength=len(emissions))
    firsts, result = visits.cumsum() - visits, np.empty(length, dtype=np.intp)
    rows, unused = doubles(emissions, emissions.size), integers(firsts, len(emissions))
    draw, path, emitted = doubles(draws, length), integers(states, length), integers(result, length)
    for step in range(length):
        emitted[step] = _pick(rows + path[step] * symbols, symbols, draw[unused[path[step]]])
        unused[path[step]] += 1
    return result


def count_moves(paths: Indices, lengths: Indices, states: int) -> tuple[Indices, Indices]:
    """The starts and the moves in checked `Sequences`, whose gaps are negative."""
    start_counts, move_counts = np.zeros(states, dtype=np.intp), np.zeros((states, states), dtype=np.intp)
    starts, moves = integers(start_counts, states), integers(move_counts, states * states)
    path = integers(paths, lengths.sum())
    for length in lengths.tolist():
        if length and path[0] >= 0:
            starts[path[0]] += 1
        for step in range(1, length):
            if path[step - 1] >= 0 and path[step] >= 0:
                moves[path[step - 1] * states + path[step]] += 1
        path += length
    return start_counts, move_counts


def _pick(thresholds: Doubles, count: int, draw: float) -> int:
    """The first that exceeds the draw. This bisection has no branch for chance to mislead."""
    first = 0
    while count > 1:
        half = count >> 1
        first += half * (thresholds[first + half - 1] <= draw)
        count -= half
    return first
