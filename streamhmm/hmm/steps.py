"""What was observed, as a weight for each state at each step."""

import numpy as np
from numpy.typing import ArrayLike

from streamhmm.hmm._arrays import Floats, Indices, as_indices, logarithm

# exp() of this is still a normal double, so a state that is merely unlikely never looks forbidden.
LOWEST_LOG = -700.0


class ImpossibleError(ValueError):
    """No path through the model explains the observations up to `step` of sequence number `sequence`."""

    def __init__(self, step: int, sequence: int = 0) -> None:
        super().__init__(step, sequence)
        self.step = step
        self.sequence = sequence

    def __str__(self) -> str:
        return f"step {self.step} of sequence {self.sequence} is impossible under this model"


class Steps:
    """A run of steps. The arrays are not copied, and their values are checked each time they are used.

    evidence: (rows, states) weights such as P(observation | state), or their logarithms if `logs`.
        A row of ones is a missing observation; zeros rule states out, which is how labels are given.
    rows: each step's row of `evidence`. By default, step t has row t.
    matrices: for each step, the transition matrix that leads *into* it. A sequence's first step takes
        the start weights instead. Needed only if there are several matrices.
    lengths: splits the steps into independent sequences. By default they are one.
    """

    def __init__(
        self,
        evidence: ArrayLike,
        *,
        logs: bool = False,
        rows: ArrayLike | None = None,
        matrices: ArrayLike | None = None,
        lengths: ArrayLike | None = None,
    ) -> None:
        self.evidence = np.ascontiguousarray(evidence, dtype=np.float64)
        if self.evidence.ndim != 2:
            raise ValueError(f"evidence must have shape (rows, states), not {self.evidence.shape}")
        self.logs = logs
        self.rows = None if rows is None else as_indices("rows", rows)
        self.matrices = None if matrices is None else as_indices("matrices", matrices)
        self.lengths = as_indices("lengths", [len(self)] if lengths is None else lengths)

    def __len__(self) -> int:
        return len(self.evidence if self.rows is None else self.rows)

    def log_weights(self) -> Floats:
        return self.evidence if self.logs else logarithm(self.evidence)

    def weights(self) -> tuple[Floats, Floats | None]:
        """The evidence as plain weights and, if each row had to be scaled, the logarithm of its divisor."""
        if not self.logs:
            return self.evidence, None
        peaks = self.evidence.max(axis=1, initial=np.finfo(np.float64).min)
        weights = self.evidence - peaks[:, None]
        np.exp(np.maximum(weights, LOWEST_LOG, out=weights), out=weights)
        weights *= self.evidence > -np.inf
        return weights, peaks


def locate(step: int, lengths: Indices) -> tuple[int, int]:
    """A step's position within its own sequence, and that sequence's number."""
    sequence = int(np.searchsorted(lengths.cumsum(), step, side="right"))
    return step - int(lengths[:sequence].sum()), sequence
