"""Baum-Welch for categorical emissions, on bare parameters."""

from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from streamhmm.hmm._arrays import Floats, as_weights
from streamhmm.hmm.dynamics import Dynamics
from streamhmm.hmm.inference import expectations
from streamhmm.hmm.kernels.rows import normalised
from streamhmm.hmm.sequences import Sequences

Parameter: TypeAlias = Literal["start", "transitions", "emissions"]


class Parameters(NamedTuple):
    """Probabilities, or counts of the same shapes."""

    start: Floats
    transitions: Floats
    emissions: Floats

    def evidence(self) -> Floats:
        """A row of ones for gaps, then each symbol's probability in each state."""
        table = np.ones((self.emissions.shape[1] + 1, len(self.start)))
        table[1:] = self.emissions.T
        return table


class Pseudocounts(NamedTuple):
    """Counts added to the expected ones: a Dirichlet prior, less 1. Each broadcasts to its parameter."""

    start: ArrayLike = 0.0
    transitions: ArrayLike = 0.0
    emissions: ArrayLike = 0.0


def iterate(
    parameters: Parameters,
    sequences: Sequences,
    prior: Pseudocounts,
    frozen: Collection[Parameter],
    threads: int,
) -> Iterator[tuple[float, Parameters]]:
    """For ever: the objective of the current parameters, and the better ones that replace them."""
    if unknown := set(frozen) - set(Parameters._fields):
        raise ValueError(f"frozen must be a list of names among {Parameters._fields}, not {sorted(unknown)}")
    extras = {
        name: _spread(name, getattr(prior, name), getattr(parameters, name))
        for name in Parameters._fields
        if name not in frozen
    }
    groups = sequences.deal(threads)
    while True:
        objective, counts = (
            _count(parameters, sequences) if len(groups) == 1 else _count_all(parameters, sequences, groups)
        )
        updated = {}
        for name, extra in extras.items():
            values = getattr(parameters, name)
            if extra is not None:
                objective += float(extra[extra > 0] @ np.log(values[extra > 0]))
            updated[name] = normalised(getattr(counts, name) + (0.0 if extra is None else extra), values)
        parameters = parameters._replace(**updated)
        yield objective, parameters


def _spread(name: str, pseudocounts: ArrayLike, values: Floats) -> Floats | None:
    """One for each entry, except where the model has a zero: what it forbids stays forbidden."""
    if isinstance(pseudocounts, float) and pseudocounts == 0:
        return None
    try:
        spread = np.broadcast_to(pseudocounts, values.shape)
    except ValueError:
        raise ValueError(f"the pseudocounts of {name} do not fit its shape, {values.shape}") from None
    return as_weights(f"the pseudocounts of {name}", spread, values.ndim) * (values > 0)


def _count(parameters: Parameters, sequences: Sequences) -> tuple[float, Parameters]:
    dynamics = Dynamics(parameters.start, parameters.transitions)
    found = expectations(dynamics, sequences.steps(parameters.evidence()))
    emitted = sequences.emission_counts(found.row_counts, parameters.emissions.shape[1])
    return found.log_likelihood, Parameters(found.start_counts, found.transition_counts[0], emitted)


def _count_all(parameters: Parameters, whole: Sequences, groups: list[Sequences]) -> tuple[float, Parameters]:
    """A thread for each group."""
    try:
        with ThreadPoolExecutor(len(groups)) as pool:
            log_likelihoods, counts = zip(*pool.map(partial(_count, parameters), groups), strict=True)
    except ValueError:
        # A group numbers its sequences differently. Fail again with the caller's numbers.
        return _count(parameters, whole)
    return sum(log_likelihoods), Parameters(*(np.sum(parts, axis=0) for parts in zip(*counts, strict=True)))
