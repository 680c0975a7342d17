"""Episodes as arrays, read off at chosen times."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from streamhmm.home import UNKNOWN, BuiltIn, Episode

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]

MISSING = -1


class Timeline:
    """What was going on until `end`, as codes. Outages, gaps and activities without a code are MISSING."""

    def __init__(self, episodes: Iterable[Episode], codes: Mapping[str, int], end: float) -> None:
        starts, values = [-np.inf], [MISSING]

        def change(time: float, code: int) -> None:
            if starts[-1] >= time:
                del starts[-1], values[-1]
            if values[-1] != code:
                starts.append(time)
                values.append(code)

        for episode in episodes:
            if episode.start < end:
                change(episode.start, codes.get(episode.activity, MISSING))
                change(end if episode.end is None else min(episode.end, end), MISSING)
        self.starts: Floats = np.array(starts)  # of each run of one code
        self.codes: Integers = np.array(values)

    def runs_at(self, times: Floats) -> Integers:
        return np.searchsorted(self.starts, times, side="right") - 1

    def codes_at(self, times: Floats) -> Integers:
        return self.codes[self.runs_at(times)]


def in_current_names(
    episodes: Iterable[Episode], activities: Sequence[str], meanings: Mapping[str, BuiltIn]
) -> list[Episode]:
    """Earlier models had other activities. A built-in one goes to its heir; the rest become unknown."""
    heirs: dict[str, str] = {meanings[name]: name for name in reversed(activities) if name in meanings}
    names = heirs | {name: name for name in activities}
    return [episode._replace(activity=names.get(episode.activity, UNKNOWN)) for episode in episodes]
