# cython: infer_types=True, cdivision=True
"""Chores on small arrays. In numpy, their overhead would outweigh inference on a short sequence."""

from __future__ import annotations

import math

import cython
import numpy as np

if not cython.compiled:
    from streamhmm.hmm._arrays import Floats, Indices
    from streamhmm.hmm.kernels.pointers import INFINITY, Doubles, doubles, integers


def extremes(array: Floats) -> tuple[float, float]:
    """The least and the greatest entry; both NaN if any is."""
    size = array.size
    values, least, greatest, valid = doubles(array, size), INFINITY, -INFINITY, True
    for at in range(size):
        least, greatest = min(least, values[at]), max(greatest, values[at])
        valid &= values[at] == values[at]
    return (least, greatest) if valid else (math.nan, math.nan)


def largest_unsigned(array: Indices) -> int:
    size = array.size
    values, largest = integers(array, size), 0
    for at in range(size):
        largest = max(largest, cython.cast(cython.size_t, values[at]))
    return largest


def worst_row(array: Floats) -> tuple[int, float]:
    """The row whose sum is furthest from 1, and that sum."""
    size, columns = array.size, array.shape[-1]
    values, worst, worst_sum = doubles(array, size), 0, 1.0
    for row in range(size // max(columns, 1)):
        total = _sum(values + row * columns, columns)
        if abs(total - 1) > abs(worst_sum - 1):
            worst, worst_sum = row, total
    return worst, worst_sum


def normalised(counts: Floats, fallback: Floats) -> Floats:
    """Each row divided by its sum. A row without counts comes from `fallback`."""
    result = np.array(counts, dtype=np.float64, order="C")
    size, columns = result.size, result.shape[-1]
    values, spare = doubles(result, size), doubles(fallback, size)
    for row in range(size // max(columns, 1)):
        total = _sum(values + row * columns, columns)
        for at in range(row * columns, (row + 1) * columns):
            values[at] = values[at] / total if total > 0 else spare[at]
    return result


def aligned_zeros(shape: tuple[int, ...]) -> Floats:
    """Zeros that begin on a 64-byte cache line, where vector loads are fastest."""
    size = math.prod(shape)
    memory = np.zeros(size + 8)
    skip = -(cython.cast(cython.size_t, doubles(memory, size + 8)) // 8) % 8
    return memory[skip : skip + size].reshape(shape)


def _sum(values: Doubles, count: int) -> float:
    total = 0.0
    for at in range(count):
        total += values[at]
    return total
