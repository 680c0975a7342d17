# cython: infer_types=True, cdivision=True
"""Forward and backward on logarithms: slower than the scaled passes, but right for any input."""

from __future__ import annotations

import cython
import numpy as np

if not cython.compiled:
    from streamhmm.hmm._arrays import Floats
    from streamhmm.hmm.dynamics import Edges
    from streamhmm.hmm.kernels.pointers import INFINITY, Doubles, exp, log, lookup
    from streamhmm.hmm.kernels.scaled import multiply
    from streamhmm.hmm.kernels.trellis import Trellis

# What the forward pass writes: true log weights, `logs` (which keep their precision), or probabilities.
WEIGHTS, LOGS, BELIEFS = 0, 1, 2


class LogPasses:
    """The current vector is held twice: as `logs`, whose largest is 0, and as their `weights`."""

    def __init__(self, trellis: Trellis) -> None:
        self.trellis = trellis
        self.log_likelihood = 0.0
        self.impossible_step = -1
        self.scratch = np.zeros(3 * trellis.width)
        self.log_start = self.trellis.hold(trellis.dynamics.log_start, trellis.states)
        self.evidence = self.trellis.hold(trellis.steps.log_weights(), trellis.evidence_size)
        self.logs = self.trellis.hold(self.scratch, 3 * trellis.width)
        self.weights = self.logs + self.trellis.width
        self.moved = self.weights + self.trellis.width
        self._use_moves(trellis.dynamics.forwards, trellis.dynamics.edges)

    def forward(self, table: Floats | None) -> None:
        """Finds the likelihood, and fills any table with log forward weights."""
        table_at = self._table(table)
        with cython.nogil:
            self._forward(False, table_at, WEIGHTS)

    def filter(self, table: Floats, before: Floats | None = None) -> Floats:
        """Fills in beliefs, and returns the last `logs`. To carry on a sequence, pass those as `before`."""
        table_at, before_at = self._table(table), self.trellis.hold(before, self.trellis.states)
        with cython.nogil:
            if before_at:
                self._rebase(before_at, cython.NULL)
                self.log_likelihood = -log(self._total())
            self._forward(before_at != cython.NULL, table_at, BELIEFS)
        return self.scratch[: self.trellis.states]

    def backward(self, table: Floats) -> None:
        """Fills in log backward weights, and finds the likelihood from them."""
        self._use_moves(self.trellis.dynamics.backwards, self.trellis.dynamics.reversed_edges)
        table_at = self._table(table)
        with cython.nogil:
            self._backward(table_at)

    def smooth(self, table: Floats, counts: Floats | None) -> None:
        """Fills in posteriors, and adds expected moves to `counts`."""
        table_at, counts_at = self._table(table), self.trellis.hold(counts, self.trellis.stack_size)
        with cython.nogil:
            self._forward(False, table_at, LOGS)
            if self.impossible_step < 0:
                self._smooth(table_at, counts_at)

    def _table(self, table: Floats | None) -> Doubles:
        return self.trellis.hold(table, self.trellis.length * self.trellis.states)

    def _use_moves(self, stack: Floats, edges: Edges) -> None:
        self.edges = len(edges.sources)
        self.stack = self.trellis.hold(stack, self.trellis.stack_size)
        self.log_moves = self.trellis.hold(edges.log_weights, len(stack) * self.edges)
        self.offsets = self.trellis.hold_integers(edges.offsets, self.trellis.states + 1)
        self.sources = self.trellis.hold_integers(edges.sources, self.edges)

    def _forward(self, resumed: bool, table: Doubles, content: int) -> None:
        states, first = self.trellis.states, 0
        for sequence in range(self.trellis.sequences):
            log_scale, stop = 0.0, first + self.trellis.lengths[sequence]
            for step in range(first, stop):
                evidence = self.evidence + lookup(self.trellis.rows, step, step) * states
                if step == first and not resumed:
                    log_scale += self._rebase(self.log_start, evidence)
                else:
                    self._move(lookup(self.trellis.matrices, step, 0))
                    log_scale += self._rebase(self.moved, evidence)
                if log_scale == -INFINITY and self.impossible_step < 0:
                    self.impossible_step = step
                if table:
                    self._write(table + step * states, content, log_scale)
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
                evidence = self.evidence + lookup(self.trellis.rows, step, step) * states
                log_scale += self._rebase(self.moved, evidence)
                self._move(lookup(self.trellis.matrices, step, 0))
            if before < last:
                log_scale += self._rebase(self.logs, self.log_start)
                self.log_likelihood += log_scale + log(self._total())
            last = before

    def _smooth(self, table: Doubles, counts: Doubles) -> None:
        last = self.trellis.length - 1
        for sequence in range(self.trellis.sequences - 1, -1, -1):
            for step in range(last, last - self.trellis.lengths[sequence], -1):
                row = table + step * self.trellis.states
                if step == last:
                    self._rebase(row, cython.NULL)
                    self._write(row, BELIEFS, 0.0)
                else:
                    self._share_back(row, lookup(self.trellis.matrices, step + 1, 0), counts)
            last -= self.trellis.lengths[sequence]

    def _share_back(self, row: Doubles, matrix: int, counts: Doubles) -> None:
        """Shares each state's posterior at the next step among the states that could have led to it."""
        states, log_moves = self.trellis.states, self.log_moves + matrix * self.edges
        for source in range(states):
            self.logs[source], row[source] = row[source], 0.0
        for target in range(states):
            later = row[states + target]
            if later == 0:
                continue
            log_total = self._log_into(target, log_moves)
            for edge in range(self.offsets[target], self.offsets[target + 1]):
                source = self.sources[edge]
                flow = later * _exp(self.logs[source] + log_moves[edge] - log_total)
                row[source] += flow
                if counts:
                    counts[(matrix * states + source) * self.trellis.width + target] += flow

    def _move(self, matrix: int) -> None:
        """moved = log(weights @ matrix). Only the entries too faint to trust need an exp() per term."""
        states, width = self.trellis.states, self.trellis.width
        multiply(self.weights, self.stack + matrix * states * width, states, width, self.moved)
        for state in range(states):
            if self.trellis.trusted_floor <= self.moved[state] < INFINITY:
                self.moved[state] = log(self.moved[state])
            else:
                self.moved[state] = self._log_into(state, self.log_moves + matrix * self.edges)

    def _log_into(self, target: int, log_moves: Doubles) -> float:
        peak, total = -INFINITY, 0.0
        for edge in range(self.offsets[target], self.offsets[target + 1]):
            peak = max(peak, self.logs[self.sources[edge]] + log_moves[edge])
        if peak == -INFINITY:
            return peak
        for edge in range(self.offsets[target], self.offsets[target + 1]):
            below = self.logs[self.sources[edge]] + log_moves[edge] - peak
            # Any smaller term would vanish beside the peak's 1.
            total += _exp(below) if below > -40 else 0.0
        return peak if total == 1 else peak + log(total)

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

    def _write(self, row: Doubles, content: int, log_scale: float) -> None:
        if content == BELIEFS:
            share = 1 / self._total()
            for state in range(self.trellis.states):
                row[state] = self.weights[state] * share
        else:
            for state in range(self.trellis.states):
                row[state] = self.logs[state] + (log_scale if content == WEIGHTS else 0.0)

    def _total(self) -> float:
        total = 0.0
        for state in range(self.trellis.states):
            total += self.weights[state]
        return total


def _exp(value: float) -> float:
    if value == 0:
        return 1.0
    # Subnormal results would be slow to make and to use, and fall under the trusted floor anyway.
    return exp(value) if value > -700 else 0.0
