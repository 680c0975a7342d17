"""Leaves out the rows that say nothing new."""

from collections.abc import Iterable, Iterator

from streamhmm.home import Reading, State


def changes_only(readings: Iterable[Reading]) -> Iterator[Reading]:
    states: dict[str, State] = {}
    off = State.OFF
    for reading in readings:
        _, sensor, state = reading
        if state is not states.get(sensor, off):
            states[sensor] = state
            yield reading
