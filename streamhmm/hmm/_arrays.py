"""Array types, and the checks and conversions that the rest of the package shares."""

from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from streamhmm.hmm.kernels.rows import extremes, worst_row

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Seed: TypeAlias = "int | np.random.Generator | None"

# Probabilities typed to six decimal places, or stored in single precision, sum to 1 this nearly.
SUM_TOLERANCE = 1e-5


def as_weights(name: str, values: ArrayLike, *dimensions: int) -> Floats:
    """A read-only copy of finite, non-negative numbers with one of the given numbers of dimensions."""
    array = np.array(values, dtype=np.float64, order="C")
    if array.ndim not in dimensions or not array.size:
        wanted = " or ".join(map(str, dimensions))
        raise ValueError(f"{name} must be a non-empty array of {wanted} dimensions, not shape {array.shape}")
    least, greatest = extremes(array)
    if not 0 <= least <= greatest < np.inf:
        place = np.argwhere(~np.isfinite(array) | (array < 0))[0]
        raise ValueError(f"{name}{place.tolist()} is {array[tuple(place)]}, not a finite number of 0 or more")
    array.flags.writeable = False
    return array


def as_distributions(name: str, values: ArrayLike, dimensions: int) -> Floats:
    """Like `as_weights`, and each row sums to 1."""
    array = as_weights(name, values, dimensions)
    row, total = worst_row(array)
    if abs(total - 1) > SUM_TOLERANCE:
        place = name if dimensions == 1 else f"row {row} of {name}"
        raise ValueError(f"{place} sums to {total:.7g}, not 1")
    return array


def as_indices(name: str, values: ArrayLike) -> Indices:
    array = np.asarray(values)
    if array.ndim != 1 or (array.size and array.dtype.kind not in "iub"):
        raise ValueError(f"{name} must be a sequence of integers, not {array.dtype} of shape {array.shape}")
    indices = np.ascontiguousarray(array, dtype=np.intp)
    if indices is not array and (indices != array).any():
        raise ValueError(f"{name} has {array[indices != array][0]}, which is far out of range")
    return indices


def logarithm(weights: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log(weights)


def thresholds(distributions: Floats) -> Floats:
    """Running sums that end at exactly 1, so that a uniform draw never lands on an entry of 0."""
    sums: Floats = distributions.cumsum(axis=-1)
    return sums / sums[..., -1:]
