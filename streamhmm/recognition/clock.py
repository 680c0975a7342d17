"""The time of day at home."""

from datetime import datetime
from functools import lru_cache
from zoneinfo import ZoneInfo

import numpy as np

from streamhmm.home import DAY, HOUR
from streamhmm.recognition.packing import Array
from streamhmm.recognition.states import STEP


def local_hours(steps: Array, zone: ZoneInfo) -> Array:
    """Hours since midnight on the wall clock, at the start of each of the steps, which are in order."""
    first, last = int(steps[0]), int(steps[-1])
    if len(steps) == 1:
        return np.array([(first * STEP + _offset(first, zone)) % DAY / HOUR])
    # Clocks never change twice in a week.
    if (last - first) * STEP < 7 * DAY and (offset := _offset(first, zone)) == _offset(last, zone):
        return np.asarray((steps * STEP + offset) % DAY / HOUR)
    return np.concatenate([local_hours(half, zone) for half in np.array_split(steps, 2)])


@lru_cache(maxsize=4)
def _offset(step: int, zone: ZoneInfo) -> int:
    offset = datetime.fromtimestamp(step * STEP, zone).utcoffset()
    return int(offset.total_seconds()) if offset else 0
