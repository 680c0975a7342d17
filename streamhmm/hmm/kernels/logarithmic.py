# cython: infer_types=True, cdivision=True
"""Forward and backward on logarithms: slower than the scaled passes, but right for any input."""

from __future__ import annotations

import cython
import numpy as np

if not cython.compiled:
    from streamhmm.hmm._arrays import Floats
    from streamhmm.hmm.kernels.pointers import INFINITY, Doubles, doubles, exp, log, lookup
    from streamhmm.hmm.kernels.scaled import multiply
    from streamhmm.hmm.kernels.trellis import Trellis


class LogPasses:
    """The current vector is held twice: as `logs`, whose largest is 0, and as their `weights`."""

    def __init__(self, trellis: Trellis) -> None:
        dynamics = trellis.dynamics
        evidence = trellis.steps.log_weights()
        scratch = np.zeros(3 * trellis.width)
        self._arrays = evidence, scratch
        self.trellis = trellis
        self.log_likelihood = 0.0
        self.impossible_step = -1
        self.log_start = doubles(dynamics.log_start, trellis.states)
        self.forwards = doubles(dynamics.forwards, trellis.stack_size)
        self.log_backwards = doubles(dynamics.log_backwards, trellis.stack_size)
        self.evidence = doubles(evidence, trellis.evidence_rows * trellis.states)
        self.logs = doubles(scratch, 3 * trellis.width)
        self.weights = self.logs + self.trellis.width
        self.moved = self.weights + self.trellis.width

    def forward(self, table: Floats | None, beliefs: Floats | None, before: Floats | None = None) -> Floats:
        """Fills in log forward weights and filtered beliefs, and returns the last `logs`.

        To carry on a sequence, pass those back as `before`.
        """
        states = self.trellis.states
        table_at = doubles(table, self.trellis.length * states)
        beliefs_at = doubles(beliefs, self.trellis.length * states)
        before_at = doubles(before, states)
        with cython.nogil:
            if before_at:
                self._rebase(before_at, cython.NULL)
                self.log_likelihood = -log(self._total())
            self._forward(before_at != cython.NULL, table_at, beliefs_at)
        return self._arrays[1][:states]

    def backward(self, table: Floats) -> None:
        """Fills in log backward weights, and finds the likelihood from them."""
        trellis = self.trellis
        self.backwards = doubles(trellis.dynamics.backwards, trellis.stack_size)
        self.log_forwards = doubles(trellis.dynamics.log_forwards, trellis.stack_size)
        table_at = doubles(table, trellis.length * trellis.states)
        with cython.nogil:
            self._backward(table_at)

    def smooth(self, table: Floats, counts: Floats | None) -> None:
        """Turns log forward weights into posteriors, and adds expected moves to `counts`."""
        trellis = self.trellis
        states, last = trellis.states, trellis.length - 1
        self.backwards = doubles(trellis.dynamics.backwards, trellis.stack_size)
        table_at = doubles(table, trellis.length * states)
        counts_at = doubles(counts, trellis.stack_size)
        with cython.nogil:
            for sequence in range(trellis.sequences - 1, -1, -1):
                for step in range(last, last - trellis.lengths[sequence], -1):
                    posterior = table_at + step * states
                    self._rebase(posterior, cython.NULL)
                    if step == last:
                        total = self._total()
                        for state in range(states):
                            posterior[state] = self.weights[state] / total
                    else:
                        offset = lookup(trellis.matrices, step + 1, 0) * states * trellis.width
                        self._smooth_step(posterior, offset, counts_at)
                last -= trellis.lengths[sequence]

    def _forward(self, resumed: bool, table: Doubles, beliefs: Doubles) -> None:
        states, first = self.trellis.states, 0
        for sequence in range(self.trellis.sequences):
            log_scale, stop = 0.0, first + self.trellis.lengths[sequence]
            for step in range(first, stop):
                evidence = self.evidence + lookup(self.trellis.rows, step, step) * states
                if step == first and not resumed:
                    log_scale += self._rebase(self.log_start, evidence)
                else:
                    offset = lookup(self.trellis.matrices, step, 0) * states * self.trellis.width
                    self._move(self.forwards + offset, self.log_backwards + offset)
                    log_scale += self._rebase(self.moved, evidence)
                if log_scale == -INFINITY and self.impossible_step < 0:
                    self.impossible_step = step
                if table:
                    for state in range(states):
                        table[step * states + state] = self.logs[state] + log_scale
                if beliefs:
                    share = 1 / self._total()
                    for state in range(states):
                        beliefs[step * states + state] = self.weights[state] * share
            if stop > first or resumed:
                self.log_likelihood += log_scale + log(self._total())
            first = stop

    def _backward(self, table: Doubles) -> None:
        states, last = self.trellis.states, self.trellis.length - 1
        for sequence in range(self.trellis.sequences - 1, -1, -1):
            log_scale, before = 0.0, last - self.trellis.lengths[sequence]
            for state in range(states):
                self.moved[state] = 0.0
            for step in range(last, before, -1):
                for state in range(states):
                    table[step * states + state] = self.moved[state] + log_scale
                log_scale += self._rebase(
                    self.moved, self.evidence + lookup(self.trellis.rows, step, step) * states
                )
                offset = lookup(self.trellis.matrices, step, 0) * states * self.trellis.width
                self._move(self.backwards + offset, self.log_forwards + offset)
            if before < last:
                self.log_likelihood += log_scale + _log_dot(self.log_start, self.logs, states)
            last = before

    def _smooth_step(self, posterior: Doubles, offset: int, counts: Doubles) -> None:
        """Shares each state's posterior at the next step among the states that could have led to it."""
        states, width = self.trellis.states, self.trellis.width
        multiply(self.weights, self.forwards + offset, states, width, self.moved)
        for source in range(states):
            posterior[source] = 0.0
        for target in range(states):
            later, predicted = posterior[states + target], self.moved[target]
            if later == 0:
                continue
            moves, log_moves = (
                self.backwards + offset + target * width,
                self.log_backwards + offset + target * width,
            )
            trusted = self.trellis.trusted_floor <= predicted < INFINITY
            log_predicted = 0.0 if trusted else _log_dot(self.logs, log_moves, states)
            for source in range(states):
                if trusted:
                    flow = self.weights[source] * moves[source] * (later / predicted)
                else:
                    flow = later * _exp(self.logs[source] + log_moves[source] - log_predicted)
                posterior[source] += flow
                if counts:
                    counts[offset + source * width + target] += flow

    def _move(self, matrix: Doubles, log_transposed: Doubles) -> None:
        """moved = log(weights @ matrix). Only the entries too faint to trust need an exp() per term."""
        states, width = self.trellis.states, self.trellis.width
        multiply(self.weights, matrix, states, width, self.moved)
        for state in range(states):
            if self.trellis.trusted_floor <= self.moved[state] < INFINITY:
                self.moved[state] = log(self.moved[state])
            else:
                self.moved[state] = _log_dot(self.logs, log_transposed + state * width, states)

    def _rebase(self, logs: Doubles, more_logs: Doubles) -> float:
        """Makes the sum of the two the current vector, less its largest entry, which is returned."""
        peak = -INFINITY
        for state in range(self.trellis.states):
            self.logs[state] = logs[state] + (more_logs[state] if more_logs else 0.0)
            peak = max(peak, self.logs[state])
        for state in range(self.trellis.states):
            self.logs[state] -= peak if peak > -INFINITY else 0.0
            self.weights[state] = _exp(self.logs[state])
        return peak

    def _total(self) -> float:
        total = 0.0
        for state in range(self.trellis.states):
            total += self.weights[state]
        return total


def _log_dot(logs: Doubles, more_logs: Doubles, count: int) -> float:
    peak, total = -INFINITY, 0.0
    for at in range(count):
        peak = max(peak, logs[at] + more_logs[at])
    if peak == -INFINITY:
        return peak
    for at in range(count):
        total += _exp(logs[at] + more_logs[at] - peak)
    return peak + log(total)


def _exp(value: float) -> float:
    # Subnormal results would be slow to make and to use, and fall under the trusted floor anyway.
    return exp(value) if value > -700 else 0.0
