"""Leaves time out of learning by making it an outage."""

from collections.abc import Iterable, Iterator

from streamhmm.home import Reading, State
from streamhmm.home.overlaps import merged


def blank_out(
    readings: Iterable[Reading], stretches: Iterable[tuple[float, float]], sensors: Iterable[str] = ()
) -> Iterator[Reading]:
    """The readings as if every sensor had been unavailable from each start to its end.

    Pass the home's `sensors`, or one that has not yet spoken will seem to be available and quiet.
    """
    states = dict.fromkeys(sensors, State.OFF)
    edges = [edge for stretch in merged(stretches) for edge in stretch][::-1]
    first = True
    for reading in readings:
        while edges and edges[-1] <= reading.time:
            edge = edges.pop()
            if not first:
                yield from _restated(states, edge, blank=len(edges) % 2 == 1)
        blank = len(edges) % 2 == 1
        states[reading.sensor] = reading.state
        if not blank:
            yield reading
        elif first:
            yield from _restated(states, reading.time, blank=True)
        first = False


def _restated(states: dict[str, State], time: float, *, blank: bool) -> list[Reading]:
    return [Reading(time, sensor, State.UNAVAILABLE if blank else state) for sensor, state in states.items()]
