"""A hidden Markov model that emits one symbol per step."""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from streamhmm.hmm import baum_welch, inference
from streamhmm.hmm._arrays import Floats, Indices, Seed, as_distributions, thresholds
from streamhmm.hmm.baum_welch import Parameter, Parameters, Pseudocounts
from streamhmm.hmm.dynamics import Dynamics
from streamhmm.hmm.inference import Decoding, Lattice
from streamhmm.hmm.kernels.chains import draw_symbols
from streamhmm.hmm.kernels.rows import normalised
from streamhmm.hmm.markov import MarkovChain
from streamhmm.hmm.sequences import Sequences, Symbols, as_sequences
from streamhmm.hmm.steps import Steps


class Sample(NamedTuple):
    states: Indices
    symbols: Indices


class Fit(NamedTuple):
    model: "CategoricalHMM"
    history: list[float]  # log-likelihood plus log prior, as each iteration began
    converged: bool  # False if it only ran out of iterations


class CategoricalHMM:
    """Start (states), transition (from, to) and emission (states, symbols) probabilities. It never changes.

    Methods take one sequence of symbols, with the true state of any steps in `labels`; or `Sequences`.
    """

    def __init__(self, start: ArrayLike, transitions: ArrayLike, emissions: ArrayLike) -> None:
        self.chain = MarkovChain(start, transitions)
        self.parameters = Parameters(
            self.chain.start, self.chain.transitions, as_distributions("emissions", emissions, 2)
        )
        self.states, self.symbols = self.emissions.shape
        if self.states != self.chain.states:
            raise ValueError(f"start has {self.chain.states} states, but emissions has {self.states} rows")

    @classmethod
    def uniform(cls, states: int, symbols: int) -> Self:
        """A shape for `randomised` or `genetic_search`. Baum-Welch alone cannot tell its states apart."""
        ones = np.ones((states, 1))
        return cls(ones[:, 0] / states, ones * ones.T / states, ones * np.ones(symbols) / symbols)

    @property
    def start(self) -> Floats:
        return self.parameters.start

    @property
    def transitions(self) -> Floats:
        return self.parameters.transitions

    @property
    def emissions(self) -> Floats:
        return self.parameters.emissions

    @cached_property
    def dynamics(self) -> Dynamics:
        return Dynamics(self.start, self.transitions)

    @cached_property
    def _evidence(self) -> Floats:
        return self.parameters.evidence()

    def __repr__(self) -> str:
        return f"<CategoricalHMM of {self.states} states and {self.symbols} symbols>"

    def steps(self, symbols: Symbols | Sequences, labels: Symbols | None = None) -> Steps:
        """The symbols as the free functions and the online classes take them, beside `dynamics`."""
        if not isinstance(symbols, Sequences):
            symbols = Sequences([symbols], None if labels is None else [labels])
        elif labels is not None:
            raise ValueError("give the labels of several sequences to Sequences()")
        return symbols.steps(self._evidence)

    def log_likelihood(self, symbols: Symbols | Sequences, labels: Symbols | None = None) -> float:
        return inference.log_likelihood(self.dynamics, self.steps(symbols, labels))

    def forward(self, symbols: Symbols | Sequences, labels: Symbols | None = None) -> Lattice:
        return inference.forward(self.dynamics, self.steps(symbols, labels))

    def backward(self, symbols: Symbols | Sequences, labels: Symbols | None = None) -> Lattice:
        return inference.backward(self.dynamics, self.steps(symbols, labels))

    def filter(self, symbols: Symbols | Sequences, labels: Symbols | None = None) -> Floats:
        return inference.filtered(self.dynamics, self.steps(symbols, labels))

    def smooth(self, symbols: Symbols | Sequences, labels: Symbols | None = None) -> Floats:
        return inference.smoothed(self.dynamics, self.steps(symbols, labels))

    def viterbi(self, symbols: Symbols | Sequences, labels: Symbols | None = None) -> Decoding:
        return inference.viterbi(self.dynamics, self.steps(symbols, labels))

    def sample(self, length: int, seed: Seed = None) -> Sample:
        random = np.random.default_rng(seed)
        states = self.chain.sample(length, random)
        return Sample(states, draw_symbols(thresholds(self.emissions), states, random.random(length)))

    def randomised(self, seed: Seed = None) -> Self:
        """A model with the same zeros, whose rows are otherwise drawn uniformly from all distributions."""
        draw = np.random.default_rng(seed).standard_exponential
        return type(self)(
            *(normalised(draw(values.shape) * (values > 0), values) for values in self.parameters)
        )

    def fit(
        self,
        sequences: Iterable[Symbols] | Sequences,
        *,
        max_iterations: int = 100,
        tolerance: float = 1e-4,
        pseudocounts: float | Pseudocounts = 0.0,
        frozen: Collection[Parameter] = (),
        threads: int = 1,
    ) -> Fit:
        """Baum-Welch from this model, until an iteration changes the objective by less than `tolerance`.

        Zeros stay zero, and a row that gets no counts stays as it was.
        """
        if not (max_iterations >= 0 and tolerance >= 0):
            raise ValueError(
                f"max_iterations ({max_iterations}) and tolerance ({tolerance}) must be 0 or more"
            )
        if not isinstance(pseudocounts, Pseudocounts):
            pseudocounts = Pseudocounts(pseudocounts, pseudocounts, pseudocounts)
        iterations = baum_welch.iterate(
            self.parameters, as_sequences(sequences), pseudocounts, frozen, threads
        )
        history: list[float] = []
        parameters, converged = self.parameters, False
        while len(history) < max_iterations and not converged:
            objective, parameters = next(iterations)
            converged = bool(history) and abs(objective - history[-1]) < tolerance
            history.append(objective)
        return Fit(type(self)(*parameters), history, converged)
