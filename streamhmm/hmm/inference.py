"""Exact inference on whole sequences. Each function tries the scaled kernels, then the logarithmic ones."""

from typing import NamedTuple

import numpy as np

from streamhmm.hmm._arrays import Floats, Indices
from streamhmm.hmm.dynamics import Dynamics
from streamhmm.hmm.kernels.best_path import BestPath
from streamhmm.hmm.kernels.logarithmic import LogPasses
from streamhmm.hmm.kernels.scaled import ScaledPasses
from streamhmm.hmm.kernels.trellis import Trellis
from streamhmm.hmm.steps import ImpossibleError, Steps, locate


class Lattice(NamedTuple):
    log_weights: Floats  # (steps, states)
    log_likelihood: float


class Decoding(NamedTuple):
    path: Indices
    log_probability: float  # of the path and the observations together


class Expectations(NamedTuple):
    """What a Baum-Welch update needs. Counts are summed over all sequences."""

    log_likelihood: float
    posteriors: Floats  # (steps, states)
    start_counts: Floats  # (states)
    transition_counts: Floats  # (matrices, from, to)
    row_counts: Floats  # (evidence rows, states): the posteriors of the steps that use each row


def log_likelihood(dynamics: Dynamics, steps: Steps) -> float:
    """The log of the total weight of all paths; -inf if there is none. Keeps no table."""
    trellis = Trellis(dynamics, steps)
    if scaled := _scaled_forward(trellis, None):
        return scaled[1]
    passes = LogPasses(trellis)
    passes.forward(None)
    return passes.log_likelihood


def forward(dynamics: Dynamics, steps: Steps) -> Lattice:
    """log P(observations up to and including a step, state at that step)."""
    passes, table = LogPasses(Trellis(dynamics, steps)), _blank_table(dynamics, steps)
    passes.forward(table)
    return Lattice(table, passes.log_likelihood)


def backward(dynamics: Dynamics, steps: Steps) -> Lattice:
    """log P(observations after a step | state at that step)."""
    passes, table = LogPasses(Trellis(dynamics, steps)), _blank_table(dynamics, steps)
    passes.backward(table)
    return Lattice(table, passes.log_likelihood)


def filtered(dynamics: Dynamics, steps: Steps) -> Floats:
    """P(state at a step | observations up to and including it)."""
    trellis, table = Trellis(dynamics, steps), _blank_table(dynamics, steps)
    if not _scaled_forward(trellis, table):
        passes = LogPasses(trellis)
        passes.filter(table)
        _require_possible(passes.impossible_step, steps)
    return table


def smoothed(dynamics: Dynamics, steps: Steps) -> Floats:
    """P(state at a step | its whole sequence)."""
    trellis, table = Trellis(dynamics, steps), _blank_table(dynamics, steps)
    if scaled := _scaled_forward(trellis, table):
        scaled[0].backward(None, None)
    else:
        _log_smooth(trellis, table, None)
    return table


def expectations(dynamics: Dynamics, steps: Steps) -> Expectations:
    trellis, table = Trellis(dynamics, steps), _blank_table(dynamics, steps)
    moves = dynamics.blank_stack()
    row_counts = None if steps.rows is None else np.zeros(steps.evidence.shape)
    if scaled := _scaled_forward(trellis, table):
        scaled[0].backward(moves, row_counts)
        moves *= dynamics.forwards
        total = scaled[1]
    else:
        total = _log_smooth(trellis, table, moves)
        if row_counts is not None and steps.rows is not None:
            np.add.at(row_counts, steps.rows, table)
    return Expectations(
        total,
        table,
        trellis.sum_first_rows(table),
        moves[:, :, : dynamics.states],
        table if row_counts is None else row_counts,
    )


def viterbi(dynamics: Dynamics, steps: Steps) -> Decoding:
    """The path of greatest weight."""
    best = BestPath(Trellis(dynamics, steps))
    _require_possible(best.impossible_step, steps)
    return Decoding(best.path, best.log_probability)


def _blank_table(dynamics: Dynamics, steps: Steps) -> Floats:
    return np.empty((len(steps), dynamics.states))


def _scaled_forward(trellis: Trellis, table: Floats | None) -> tuple[ScaledPasses, float] | None:
    """The finished pass and the log-likelihood, unless scaling cannot be trusted on these steps."""
    steps = trellis.steps
    weights, log_divisors = steps.weights()
    passes = ScaledPasses(trellis, weights, table)
    if not passes.forward():
        return None
    if log_divisors is None:
        return passes, passes.log_likelihood
    used = log_divisors if steps.rows is None else log_divisors[steps.rows]
    return passes, passes.log_likelihood + float(used.sum())


def _log_smooth(trellis: Trellis, table: Floats, moves: Floats | None) -> float:
    passes = LogPasses(trellis)
    passes.smooth(table, moves)
    _require_possible(passes.impossible_step, trellis.steps)
    return passes.log_likelihood


def _require_possible(impossible_step: int, steps: Steps) -> None:
    if impossible_step >= 0:
        raise ImpossibleError(*locate(impossible_step, steps.lengths))
