"""Whether confidence can be taken at its word: of the minutes shown at 0.9, nine in ten should be right."""

from collections.abc import Iterable
from typing import NamedTuple

BANDS = 10


class Band(NamedTuple):
    """The minutes whose confidence lay in one tenth of the scale."""

    minutes: int
    confidence: float  # their mean
    right: float  # the share of them


def bands(verdicts: Iterable[tuple[float, bool]]) -> list[Band]:
    """From each minute's confidence and whether it was right. The most confident come first."""
    groups: list[list[tuple[float, bool]]] = [[] for _ in range(BANDS)]
    for confidence, is_right in verdicts:
        groups[min(int(confidence * BANDS), BANDS - 1)].append((confidence, is_right))
    return [
        Band(len(group), *(sum(column) / len(group) for column in zip(*group, strict=True)))
        for group in reversed(groups)
        if group
    ]


def expected_error(measured: list[Band]) -> float:
    """How far confidence lies from the share that is right, on average over the minutes."""
    minutes = sum(band.minutes for band in measured)
    return sum(band.minutes * abs(band.confidence - band.right) for band in measured) / max(minutes, 1)
