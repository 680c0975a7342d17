"""A day of readings as a few bars for each sensor, however much it chatters."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from streamhmm.home import Reading, State

_ON, _OFF = State.ON, State.OFF  # looking up a member each time would double the time for a busy day
_SMALLEST_GAP = 90  # seconds; closer bars are drawn as one, so a lane has under a thousand
_SHORTEST_OUTAGE = 15  # a shorter one is a restart, or only sets a level


@dataclass(slots=True)
class Lane:
    """Bars are [from, to] in whole seconds since the day's start."""

    on: list[list[int]] = field(default_factory=list)
    unavailable: list[list[int]] = field(default_factory=list)
    events: int = 0
    state: State = _OFF
    since: float = 0

    def change(self, state: State, at: float) -> None:
        if self.state is not _OFF:
            self._draw(self.on if self.state is _ON else self.unavailable, at)
        self.events += self.state is _OFF and state is _ON
        self.state, self.since = state, at

    def _draw(self, bars: list[list[int]], until: float) -> None:
        if bars and self.since - bars[-1][1] < _SMALLEST_GAP:
            bars[-1][1] = int(until)
        elif bars is self.on or until - self.since >= _SHORTEST_OUTAGE:
            bars.append([int(self.since), int(until)])


def trace_lanes(
    sensors: Iterable[str], readings: Iterable[Reading], start: float, end: float
) -> dict[str, Lane]:
    lanes = {name: Lane() for name in sensors}
    if end <= start:
        return lanes
    for time, sensor, state in readings:
        lane = lanes.get(sensor)
        if lane and state is not lane.state:
            lane.change(state, time - start)
    for lane in lanes.values():
        lane.change(_OFF, max(end - start, lane.since))
    return lanes
