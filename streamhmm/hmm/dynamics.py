"""How the hidden state starts and moves, laid out once for the kernels."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from streamhmm.hmm._arrays import Floats, Indices, as_weights, logarithm
from streamhmm.hmm.kernels.rows import aligned_zeros, extremes

# The kernels work on whole groups of this many columns, so rows are padded to a multiple of it.
LANES = 4
# A predicted weight this large has lost nothing that matters to underflow; below it, logarithms are needed.
TRUSTED_FLOOR = 1e-160


class Edges(NamedTuple):
    """The moves that any matrix allows. Those into state j are numbered offsets[j] to offsets[j + 1]."""

    offsets: Indices
    sources: Indices
    log_weights: Floats  # (matrices, edges)


class Dynamics:
    """Start weights (states) and transition weights (from, to), or a stack of them (matrices, from, to).

    Nothing need sum to 1. A zero forbids a start or a move.
    """

    def __init__(self, start: ArrayLike, transitions: ArrayLike) -> None:
        self.start = as_weights("start", start, 1)
        self.states = len(self.start)
        given = as_weights("transitions", transitions, 2, 3)
        if given.shape[-2:] != (self.states, self.states):
            raise ValueError(f"start has {self.states} states, but transitions has shape {given.shape}")
        self.transitions = given.reshape(-1, self.states, self.states)
        self.width = -(-self.states // LANES) * LANES
        self.lightest_move, heaviest_move = extremes(given)
        heaviest = max(1.0, heaviest_move, extremes(self.start)[1])
        self.trusted_floor = TRUSTED_FLOOR * heaviest * heaviest

    @cached_property
    def log_start(self) -> Floats:
        return logarithm(self.start)

    @cached_property
    def forwards(self) -> Floats:
        return self._padded(self.transitions)

    @cached_property
    def backwards(self) -> Floats:
        return self._padded(self.transitions.transpose(0, 2, 1))

    @cached_property
    def log_forwards(self) -> Floats:
        return self._padded(logarithm(self.transitions))

    @cached_property
    def log_backwards(self) -> Floats:
        return self._padded(logarithm(self.transitions).transpose(0, 2, 1))

    @cached_property
    def edges(self) -> Edges:
        return _edges(self.transitions)

    @cached_property
    def reversed_edges(self) -> Edges:
        return _edges(self.transitions.transpose(0, 2, 1))

    def blank_stack(self) -> Floats:
        return aligned_zeros((len(self.transitions), self.states, self.width))

    def _padded(self, stack: Floats) -> Floats:
        padded = self.blank_stack()
        padded[:, :, : self.states] = stack
        return padded


def _edges(stack: Floats) -> Edges:
    targets, sources = np.nonzero(stack.any(axis=0).T)
    return Edges(
        np.searchsorted(targets, np.arange(stack.shape[1] + 1)),
        np.ascontiguousarray(sources),
        np.ascontiguousarray(logarithm(stack[:, sources, targets])),
    )
