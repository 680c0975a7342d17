"""Markov chains, whose states are in plain view."""

from collections.abc import Iterable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from streamhmm.hmm._arrays import Floats, Indices, Seed, as_distributions, as_weights, thresholds
from streamhmm.hmm.kernels.chains import count_moves, draw_states
from streamhmm.hmm.kernels.rows import normalised
from streamhmm.hmm.sequences import Sequences, Symbols

# After 2**1100 steps, even the least likely move that a double can express has been made many times.
MOST_SQUARINGS = 1100


class MarkovChain:
    """Start probabilities (states) and transition probabilities (from, to)."""

    def __init__(self, start: ArrayLike, transitions: ArrayLike) -> None:
        self.start = as_distributions("start", start, 1)
        self.transitions = as_distributions("transitions", transitions, 2)
        self.states = len(self.start)
        if self.transitions.shape != (self.states, self.states):
            raise ValueError(
                f"start has {self.states} states, but transitions has shape {self.transitions.shape}"
            )

    @classmethod
    def estimate(cls, sequences: Iterable[Symbols], states: int, *, pseudocount: float = 0.0) -> Self:
        """The chain that fits the counts best. A state that is never seen to move gets a uniform row."""
        extra = as_weights("pseudocount", [pseudocount], 1)
        starts, moves = _counts(sequences, states)
        uniform = np.full((states, states), 1 / states)
        return cls(normalised(starts + extra, uniform[0]), normalised(moves + extra, uniform))

    def predict(self, steps: int) -> Floats:
        """The distribution of the state that many steps after the start."""
        if steps < 0:
            raise ValueError(f"steps must be 0 or more, not {steps}")
        belief, power = self.start, self.transitions
        while steps:
            steps, odd = divmod(steps, 2)
            belief, power = belief @ power if odd else belief, _squared(power)
        return belief / float(belief.sum())

    def stationary(self) -> Floats:
        """The long-run share of time in each state. If the chain is reducible, that depends on the start."""
        # A chain that stays put half the time has the same shares, and is never periodic.
        # Squaring subtracts nothing, so rare moves keep their precision.
        power = (self.transitions + np.eye(self.states)) / 2
        for _ in range(MOST_SQUARINGS):
            before, power = power, _squared(power)
            if np.allclose(power, before, rtol=1e-12, atol=0):
                break
        return self.start @ power / float(self.start.sum())

    def sample(self, length: int, seed: Seed = None) -> Indices:
        draws = np.random.default_rng(seed).random(length)
        return draw_states(thresholds(self.start), thresholds(self.transitions), draws)


def count_transitions(sequences: Iterable[Symbols], states: int) -> Indices:
    """(from, to). No move crosses a gap, or from one sequence to the next."""
    return _counts(sequences, states)[1]


def _counts(sequences: Iterable[Symbols], states: int) -> tuple[Indices, Indices]:
    if states < 1:
        raise ValueError(f"states must be 1 or more, not {states}")
    packed = Sequences(sequences)
    packed.check_symbols(states)
    return count_moves(packed.symbols, packed.lengths, states)


def _squared(matrix: Floats) -> Floats:
    """Renormalised, or rounding errors would double with each squaring."""
    return normalised(matrix @ matrix, matrix)
