"""Looks up what was going on at given times."""

from collections.abc import Iterable, Sequence

import numpy as np

from streamhmm.home import Episode, Label
from streamhmm.recognition.packing import Array

UNTOLD = -1


class Diary:
    def __init__(self, entries: Iterable[Label | Episode], activities: Sequence[str]) -> None:
        """Entries must not overlap. Those of other activities are left out."""
        numbers = {name: number for number, name in enumerate(activities)}
        rows = sorted((e.start, e.end, numbers[e.activity]) for e in entries if e.activity in numbers)
        self.starts, self.ends, told = np.array([(-np.inf, -np.inf, UNTOLD), *rows]).T
        self.activities = told.astype(np.intp)

    def at(self, times: Array) -> Array:
        """The number of the activity at each time, or UNTOLD."""
        entries = np.searchsorted(self.starts, times, side="right") - 1
        return np.where(times < self.ends[entries], self.activities[entries], UNTOLD)
