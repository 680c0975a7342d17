"""Inference on an endless sequence, a chunk at a time. Beliefs and paths do not depend on where chunks end.

A chunk that raises leaves the object as it was. `save()` gives plain arrays that the constructor takes back.
"""

import sys
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from streamhmm.hmm._arrays import Floats, Indices, as_indices
from streamhmm.hmm.dynamics import Dynamics
from streamhmm.hmm.kernels.logarithmic import LogPasses
from streamhmm.hmm.kernels.trellis import Trellis
from streamhmm.hmm.kernels.window import Window
from streamhmm.hmm.steps import ImpossibleError, Steps


class OnlineFilter:
    """P(state | everything so far). It remembers one logarithm per state, so that none is ever lost."""

    def __init__(self, dynamics: Dynamics, saved: Mapping[str, ArrayLike] | None = None) -> None:
        self.dynamics = dynamics
        self.log_likelihood = 0.0
        self._logs: Floats | None = None
        if saved is not None:
            self._logs = _restored_scores(saved["scores"], dynamics)
            self.log_likelihood = np.asarray(saved["log_likelihood"], dtype=np.float64).item()

    @property
    def belief(self) -> Floats:
        """After the latest step; before the first, the start distribution."""
        weights = self.dynamics.start if self._logs is None else np.exp(self._logs - self._logs.max())
        return weights / float(weights.sum())

    def advance(self, steps: Steps) -> Floats:
        """Takes the steps, and returns the belief after each."""
        beliefs, logs, gain = self._run(steps)
        if len(beliefs):
            self._logs = logs
            self.log_likelihood += gain
        return beliefs

    def peek(self, steps: Steps) -> Floats:
        """What `advance` would return, without taking the steps: for one whose evidence is still arriving."""
        return self._run(steps)[0]

    def save(self) -> dict[str, Floats]:
        return {"scores": _saved_scores(self._logs), "log_likelihood": np.array(self.log_likelihood)}

    def _run(self, steps: Steps) -> tuple[Floats, Floats, float]:
        passes = LogPasses(_chunk(self.dynamics, steps))
        beliefs = np.empty((len(steps), self.dynamics.states))
        logs = passes.filter(beliefs, self._logs)
        if passes.impossible_step >= 0:
            raise ImpossibleError(passes.impossible_step)
        return beliefs, logs, passes.log_likelihood


class WindowedViterbi:
    """Settles a step once all surviving paths agree on it, or else when `max_lag` later steps have come.

    A forced decision drops the paths that disagree with it, so what is settled is always one allowed path.
    With no `max_lag` it is batch Viterbi's, but memory is bounded only if the survivors do come to agree.
    """

    def __init__(
        self, dynamics: Dynamics, max_lag: int | None = None, saved: Mapping[str, ArrayLike] | None = None
    ) -> None:
        if max_lag is not None and max_lag < 0:
            raise ValueError(f"max_lag must be 0 or more, not {max_lag}")
        self.dynamics = dynamics
        self._max_lag = sys.maxsize if max_lag is None else max_lag
        self._scores: Floats | None = None
        # For each pending step and each state, the state before it on its best path.
        self._pointers: Indices = np.empty((0, dynamics.states), dtype=np.intp)
        if saved is not None:
            self._restore(saved)

    @property
    def pending(self) -> int:
        """How many steps have been taken but not settled."""
        return len(self._pointers)

    def advance(self, steps: Steps) -> Indices:
        """Takes the steps, and returns the states of the oldest steps, as many as have now settled."""
        window = Window(_chunk(self.dynamics, steps), self._scores, self._pointers, self._max_lag)
        settled, scores, pointers = window.run()
        if window.impossible_step >= 0:
            raise ImpossibleError(window.impossible_step)
        if len(steps):
            self._scores, self._pointers = scores, pointers
        return settled

    def provisional(self) -> Indices:
        """The best guess so far for the pending steps."""
        path = np.empty(self.pending, dtype=np.intp)
        state = 0 if self._scores is None else self._scores.argmax()
        for step in reversed(range(self.pending)):
            path[step] = state
            state = self._pointers[step, state]
        return path

    def finish(self) -> Indices:
        """Settles the pending steps. The next step begins a new sequence."""
        path = self.provisional()
        self._scores, self._pointers = None, self._pointers[:0]
        return path

    def save(self) -> dict[str, Floats | Indices]:
        return {"scores": _saved_scores(self._scores), "pointers": self._pointers.copy()}

    def _restore(self, saved: Mapping[str, ArrayLike]) -> None:
        states = self.dynamics.states
        self._scores = _restored_scores(saved["scores"], self.dynamics)
        pointers = as_indices("the saved pointers", np.array(saved["pointers"]).reshape(-1))
        if len(pointers) % states or ((pointers < 0) | (pointers >= states)).any():
            raise ValueError(f"the saved pointers are not those of a model with {states} states")
        self._pointers = pointers.reshape(-1, states)
        if self.pending > (0 if self._scores is None else self._max_lag):
            raise ValueError(f"the saved state has {self.pending} pending steps, which is too many")


def _chunk(dynamics: Dynamics, steps: Steps) -> Trellis:
    if len(steps.lengths) != 1:
        raise ValueError("a chunk continues one sequence, so it cannot have several lengths")
    return Trellis(dynamics, steps)


def _saved_scores(scores: Floats | None) -> Floats:
    """Empty before the first step."""
    return np.empty(0) if scores is None else scores.copy()


def _restored_scores(saved: ArrayLike, dynamics: Dynamics) -> Floats | None:
    scores = np.array(saved, dtype=np.float64)
    if not scores.size:
        return None
    if scores.shape != (dynamics.states,) or not np.isfinite(scores.max()):
        raise ValueError(f"the saved scores are not those of a model with {dynamics.states} states")
    return scores
