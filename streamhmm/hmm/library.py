"""Several models of the same symbols: find the one that explains a sequence best, and decode under it."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from streamhmm.hmm._arrays import Floats, Indices, as_weights, logarithm
from streamhmm.hmm.categorical import CategoricalHMM
from streamhmm.hmm.online import OnlineFilter, WindowedViterbi
from streamhmm.hmm.sequences import Sequences, Symbols
from streamhmm.hmm.steps import ImpossibleError


class Match(NamedTuple):
    best: int  # the most probable model; a tie goes to the first
    posterior: Floats  # of each model
    log_likelihoods: Floats  # of the symbols under each model
    path: Indices  # Viterbi's, under the best


class ModelLibrary:
    """`weights` says how common each model is. By default all are alike, and likelihood alone decides."""

    def __init__(self, models: Iterable[CategoricalHMM], weights: ArrayLike | None = None) -> None:
        self.models = tuple(models)
        if len({model.symbols for model in self.models}) != 1:
            raise ValueError("a library needs one model or more, all with the same number of symbols")
        self.weights = as_weights("weights", np.ones(len(self.models)) if weights is None else weights, 1)
        if len(self.weights) != len(self.models) or not self.weights.any():
            raise ValueError(f"weights must be {len(self.models)} numbers, not all 0")

    def log_likelihoods(self, symbols: Symbols) -> Floats:
        packed = Sequences([symbols])
        return np.array([model.log_likelihood(packed) for model in self.models])

    def posterior(self, log_likelihoods: Floats) -> Floats:
        logs = log_likelihoods + logarithm(self.weights)
        if logs.max() == -np.inf:
            raise ValueError("the symbols are impossible under every model in the library")
        weights: Floats = np.exp(logs - logs.max())
        return weights / float(weights.sum())

    def match(self, symbols: Symbols) -> Match:
        log_likelihoods = self.log_likelihoods(symbols)
        posterior = self.posterior(log_likelihoods)
        best = int(posterior.argmax())
        return Match(best, posterior, log_likelihoods, self.models[best].viterbi(symbols).path)


class OnlineLibrary:
    """`ModelLibrary.match` as symbols arrive. To bound memory, the path covers the last `memory` steps."""

    def __init__(self, library: ModelLibrary, memory: int = 1000) -> None:
        if memory < 1:
            raise ValueError(f"memory must be 1 or more, not {memory}")
        self.library = library
        self._candidates = [_Candidate(model, memory) for model in library.models]

    def advance(self, symbols: Symbols) -> None:
        packed = Sequences([symbols])
        for candidate in self._candidates:
            candidate.advance(packed)

    def match(self) -> Match:
        log_likelihoods = np.array([candidate.log_likelihood for candidate in self._candidates])
        posterior = self.library.posterior(log_likelihoods)
        best = int(posterior.argmax())
        return Match(best, posterior, log_likelihoods, self._candidates[best].path())


class _Candidate:
    """One model's view of the stream."""

    def __init__(self, model: CategoricalHMM, memory: int) -> None:
        self.model = model
        self.memory = memory
        self.log_likelihood = 0.0
        self.filter = OnlineFilter(model.dynamics)
        self.window = WindowedViterbi(model.dynamics)
        self.settled: deque[int] = deque(maxlen=memory)

    def advance(self, symbols: Sequences) -> None:
        steps = self.model.steps(symbols)
        if self.log_likelihood == -np.inf:
            return
        try:
            self.filter.advance(steps)
        except ImpossibleError:
            self.log_likelihood = -np.inf
            return
        self.log_likelihood = self.filter.log_likelihood
        self.settled.extend(self.window.advance(steps)[-self.memory :].tolist())
        if self.window.pending > self.memory:
            # Forcing a decision could drop the only path that explains later symbols. Forgetting cannot.
            saved = self.window.save()
            saved["pointers"] = saved["pointers"][-self.memory :]
            self.window = WindowedViterbi(self.model.dynamics, saved=saved)
            self.settled.clear()

    def path(self) -> Indices:
        return np.array([*self.settled, *self.window.provisional()][-self.memory :], dtype=np.intp)
