"""A day as 24 symbols: where the household was in each hour of the wall clock.

So coarse a view keeps its meaning when retraining renames or refines the activities.
"""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, time
from enum import IntEnum
from zoneinfo import ZoneInfo

import numpy as np

from streamhmm.home import HOUR, MINUTE, UNKNOWN, BuiltIn, Episode
from streamhmm.routines.timeline import MISSING, Integers, Timeline

HOURS = 24
_MINUTES_OF_AN_HOUR = np.arange(MINUTE / 2, HOUR, MINUTE)


class Doing(IntEnum):
    ASLEEP = 0
    OUT = 1
    UP = 2

    @property
    def words(self) -> str:
        return ("asleep", "out", "up and at home")[self]


_DOINGS: Mapping[str, Doing] = {BuiltIn.SLEEPING: Doing.ASLEEP, BuiltIn.AWAY: Doing.OUT}


def hourly(
    episodes: Sequence[Episode],
    meanings: Mapping[str, str],
    dates: Sequence[date],
    zone: ZoneInfo,
    end: float,
) -> Integers:
    """(date, hour): what filled most of it. MISSING if it is not over by `end`, or is mostly unknown."""
    names = {episode.activity for episode in episodes} - {UNKNOWN}
    timeline = Timeline(
        episodes, {name: _DOINGS.get(meanings.get(name, name), Doing.UP) for name in names}, end
    )
    starts = np.array(
        [[datetime.combine(day, time(hour), zone).timestamp() for hour in range(HOURS)] for day in dates]
    ).reshape(-1, HOURS)
    minutes = np.empty((*starts.shape, len(Doing)), np.intp)
    for day, hours in enumerate(starts):  # all days at once would take megabytes of fresh memory
        codes = timeline.codes_at(hours[:, None] + _MINUTES_OF_AN_HOUR)
        # Faster than one_hot, which would leave the sum an axis that is not the last.
        minutes[day] = (codes[:, None] == np.arange(len(Doing))[:, None]).sum(axis=2)
    known = (2 * minutes.sum(axis=2) > len(_MINUTES_OF_AN_HOUR)) & (starts + HOUR <= end)
    return np.where(known, minutes.argmax(axis=2), MISSING)


def one_hot(symbols: Integers) -> Integers:
    """Adds an axis over Doing, which is all zero where a symbol is MISSING."""
    marks: Integers = (symbols[..., None] == np.arange(len(Doing))).astype(np.intp)
    return marks


def longest_run(chosen: Sequence[bool]) -> range:
    longest, start = range(0), 0
    for index, is_chosen in enumerate([*chosen, False]):
        if not is_chosen:
            longest, start = max(longest, range(start, index), key=len), index + 1
    return longest
