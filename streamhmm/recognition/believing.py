"""What is going on now, without hindsight."""

from itertools import pairwise

import numpy as np

from streamhmm.hmm import Steps
from streamhmm.home import Belief, BuiltIn
from streamhmm.recognition.filtering import Filtering
from streamhmm.recognition.model import Model
from streamhmm.recognition.packing import Array
from streamhmm.recognition.reasons import Reasons
from streamhmm.recognition.states import LAST, PHASES
from streamhmm.recognition.stepper import Block

# A sensor marks the end of these, so once their last step is seen they are over. A classifier
# knows that by itself, but is not trusted with the first.
_ENDED_BY_SENSOR = (BuiltIn.AWAY, BuiltIn.SLEEPING, BuiltIn.RELAXING)


class Believer:
    def __init__(self, model: Model) -> None:
        self._model = model
        self.filtering = Filtering(model, hindsight=False)
        self._reasons = Reasons(model)
        self._counts_as = np.eye(len(model.activities)).repeat(PHASES, axis=0)  # (state, activity)
        for meaning in _ENDED_BY_SENSOR[:1] if model.live else _ENDED_BY_SENSOR:
            for at in model.numbers_of(meaning):
                self._counts_as[at * PHASES + LAST] = self._counts_as[model.idle * PHASES]

    def advance(self, block: Block) -> Array:
        """The posterior over activities after each row."""
        steps, _ = self.filtering.score(block, len(block.steps))
        online, closed = self.filtering.filter, block.closed.view(bool)
        if closed.all():
            return self._posterior(online.advance(steps))
        assert steps.matrices is not None
        taken = Steps(steps.evidence[closed], logs=True, matrices=steps.matrices[closed])
        states = np.vstack([online.belief, online.advance(taken)])[closed.cumsum()]
        # A glimpse goes one step on from the closed step before it.
        predicted = np.empty_like(states)
        edges = [0, *np.flatnonzero(np.diff(steps.matrices)) + 1, len(states)]
        for first, end in pairwise(edges):
            predicted[first:end] = states[first:end] @ online.dynamics.transitions[steps.matrices[first]]
        evidence = steps.evidence[~closed]
        weights = predicted[~closed] * np.exp(evidence - evidence.max(axis=1, keepdims=True))
        states[~closed] = weights / weights.sum(axis=1, keepdims=True)
        return self._posterior(states)

    def belief(self, time: float, glimpse: Block | None) -> Belief:
        online = self.filtering.filter
        states = online.peek(self.filtering.score(glimpse, 1)[0])[0] if glimpse else online.belief
        shares = self._posterior(states).tolist()
        best = shares.index(max(shares))
        posterior = dict(zip(self._model.activities, shares, strict=True))
        reasons = self._reasons.of_belief(best, self.filtering.observer.traces, time)
        return Belief(time, self._model.activities[best], shares[best], posterior, reasons)

    def _posterior(self, states: Array) -> Array:
        return np.asarray(np.minimum(states @ self._counts_as, 1))
