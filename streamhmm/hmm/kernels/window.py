# cython: infer_types=True, cdivision=True
"""Viterbi on a stream, visiting only the moves that are allowed."""

from __future__ import annotations

import cython
import numpy as np

if not cython.compiled:
    from streamhmm.hmm._arrays import Floats, Indices
    from streamhmm.hmm.kernels.pointers import INFINITY, Doubles, Integers, lookup
    from streamhmm.hmm.kernels.trellis import Trellis

# Scores are brought back to 0 only this far out. Until then, even ties go as in batch Viterbi.
REBASE_BEYOND = 2.0**30


class Window:
    """Takes one chunk. Steps count from the oldest pending one: `held` are seen, `settled` of them decided.

    `scores` and `pointers` are those of `WindowedViterbi`, which has checked them, and are not changed.
    """

    def __init__(self, trellis: Trellis, scores: Floats | None, pointers: Indices, max_lag: int) -> None:
        edges = trellis.dynamics.edges
        self.trellis = trellis
        self.states = trellis.states
        states = self.states
        self.edges = len(edges.sources)
        self.begun = scores is not None
        self.held, self.settled = len(pointers), 0
        self.max_lag = min(max_lag, self.held + trellis.length)
        self.capacity = self.max_lag + 1
        self.impossible_step = -1
        self.path = np.empty(self.held + trellis.length, dtype=np.intp)

        evidence = trellis.steps.log_weights()
        vectors = np.zeros((2, states))
        vectors[0] = trellis.dynamics.log_start if scores is None else scores
        ring = np.zeros((self.capacity + 1, states), dtype=np.intp)
        ring[: self.held] = pointers
        self.vectors, self.ring_array = vectors, ring
        self.evidence = self.trellis.hold(evidence, trellis.evidence_size)
        self.log_weights = self.trellis.hold(
            edges.log_weights, len(trellis.dynamics.transitions) * self.edges
        )
        self.offsets = self.trellis.hold_integers(edges.offsets, states + 1)
        self.sources = self.trellis.hold_integers(edges.sources, self.edges)
        self.scores = self.trellis.hold(vectors, 2 * states)
        self.extended = self.scores + states
        self.ring = self.trellis.hold_integers(ring, ring.size)
        self.ancestors = self.ring + self.capacity * states
        self.path_at = self.trellis.hold_integers(self.path, len(self.path))

    def run(self) -> tuple[Indices, Floats, Indices]:
        """The states that settled, the new scores, and the pointers of the steps still pending."""
        with cython.nogil:
            for step in range(self.trellis.length):
                if not self._extend(step):
                    self.impossible_step = step
                    break
                # Agreement lasts, so it need only be looked for when something depends on it.
                if self.held - self.settled > self.max_lag and not self._settle_agreed():
                    self._force_oldest()
            if self.held > self.settled:
                self._settle_agreed()
        pending = np.arange(self.settled, self.held)
        pointers = self.ring_array[: self.capacity].take(pending, axis=0, mode="wrap")
        return self.path[: self.settled], self.vectors[0], pointers

    def _pointers(self, step: int) -> Integers:
        """For each state at that step, the state before it on its best path."""
        return self.ring + step % self.capacity * self.states

    def _extend(self, step: int) -> bool:
        evidence = self.evidence + lookup(self.trellis.rows, step, step) * self.states
        log_weights = self.log_weights + lookup(self.trellis.matrices, step, 0) * self.edges
        pointers, scores, sources = self._pointers(self.held), self.scores, self.sources
        for state in range(self.states):
            best, source = scores[state], state
            if self.begun:
                best = -INFINITY
                for edge in range(self.offsets[state], self.offsets[state + 1]):
                    score = scores[sources[edge]] + log_weights[edge]
                    source = sources[edge] if score > best else source
                    best = max(best, score)
            self.extended[state], pointers[state] = best + evidence[state], source
        peak = self.extended[_best_state(self.extended, self.states)]
        base = peak if abs(peak) > REBASE_BEYOND else 0.0
        for state in range(self.states):
            scores[state] = self.extended[state] - base
        self.begun = True
        self.held += 1
        return peak > -INFINITY

    def _settle_agreed(self) -> bool:
        """Follows all survivors back until they meet. If they never do, `ancestors` is where they began."""
        ancestors = self.ancestors
        best = _best_state(self.scores, self.states)
        for state in range(self.states):
            ancestors[state] = state if self.scores[state] > -INFINITY else best
        for step in range(self.held - 1, self.settled - 1, -1):
            differences = 0
            for state in range(self.states):
                differences |= ancestors[state] ^ ancestors[0]
            if not differences:
                self._settle(step, ancestors[0])
                return True
            if step > self.settled:
                pointers = self._pointers(step)
                for state in range(self.states):
                    ancestors[state] = pointers[ancestors[state]]
        return False

    def _force_oldest(self) -> None:
        """Sides with the best survivor and drops those that disagree, so that the path stays one path."""
        chosen = self.ancestors[_best_state(self.scores, self.states)]
        for state in range(self.states):
            if self.ancestors[state] != chosen:
                self.scores[state] = -INFINITY
        self._settle(self.settled, chosen)

    def _settle(self, last: int, state: int) -> None:
        for step in range(last, self.settled - 1, -1):
            self.path_at[step] = state
            state = self._pointers(step)[state]
        self.settled = last + 1


def _best_state(scores: Doubles, states: int) -> int:
    best = 0
    for state in range(1, states):
        if scores[state] > scores[best]:
            best = state
    return best
