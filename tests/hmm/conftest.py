"""The oracle: a tiny random problem, with every path through it listed and weighed."""

import itertools
from dataclasses import dataclass

import numpy as np
import pytest

from streamhmm.hmm import Dynamics, Steps


@dataclass
class Problem:
    dynamics: Dynamics
    log_evidence: np.ndarray
    matrices: np.ndarray

    def steps(self, first=0, stop=None):
        return Steps(self.log_evidence[first:stop], logs=True, matrices=self.matrices[first:stop])

    def log_weights(self, paths):
        """Of each path, which may stop short of the last step."""
        at = np.arange(paths.shape[1])
        with np.errstate(divide="ignore"):
            starts = np.log(self.dynamics.start[paths[:, 0]])
            moves = np.log(self.dynamics.transitions[self.matrices[at[1:]], paths[:, :-1], paths[:, 1:]])
        return starts + moves.sum(axis=1) + self.log_evidence[at, paths].sum(axis=1)

    def enumerate(self, length=None):
        """All paths over the first steps, their log weights, and their shares of the total."""
        states = range(self.dynamics.states)
        paths = np.array(list(itertools.product(states, repeat=length or len(self.matrices))))
        logs = self.log_weights(paths)
        with np.errstate(invalid="ignore"):
            return paths, logs, np.exp(logs - np.logaddexp.reduce(logs))


def make_problem(seed, states, length, zeros=0.0, spread=1.0):
    """Nothing is normalised. `zeros` is the share of forbidden entries; one path is always left open."""
    random = np.random.default_rng(seed)

    def logs(*shape):
        return np.where(random.random(shape) < zeros, -np.inf, spread * random.uniform(-3, 1, shape))

    start, stack, evidence = logs(states), logs(3, states, states), logs(length, states)
    path, matrices = random.integers(states, size=length), random.integers(3, size=length)
    for table, place in [(start, path[:1]), (stack, (matrices[1:], path[:-1], path[1:]))]:
        table[place] = np.maximum(table[place], -3 * spread)
    evidence[np.arange(length), path] = spread * random.uniform(-3, 1, length)
    return Problem(Dynamics(np.exp(start), np.exp(stack)), evidence, matrices)


@pytest.fixture
def random_problem():
    return make_problem


@pytest.fixture(
    params=[(zeros, spread) for zeros in (0, 0.5) for spread in (1, 30, 230)],
    ids=lambda param: "zeros {}, spread {}".format(*param),
)
def tiny_problems(request):
    """At the widest spread, weights run from 1e-300 to 1e100, and scaling alone gets many of them wrong."""
    return [make_problem(seed, 1 + seed % 5, 1 + seed // 5 % 5, *request.param) for seed in range(50)]
