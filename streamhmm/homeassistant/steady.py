"""An on or off for each activity, steady enough to drive lights and heating."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from streamhmm.home import MINUTE, Belief, BuiltIn, Home, Kind, Reading, State


class Rule(NamedTuple):
    """A switch moves once its activity's probability has stayed past a threshold for long enough."""

    on_above: float
    on_after_seconds: float
    off_below: float
    off_after_seconds: float


# Most activities last minutes, so they cannot wait long.
_BRIEF = Rule(0.6, 10, 0.3, 30)
_RULES: Mapping[BuiltIn | None, Rule] = {
    BuiltIn.SLEEPING: Rule(0.9, 3 * MINUTE, 0.05, 2 * MINUTE),
    BuiltIn.AWAY: Rule(0.7, 5 * MINUTE, 0.2, MINUTE),
}


@dataclass
class Switch:
    meaning: BuiltIn | None
    on: bool = False
    doubted_since: float | None = None

    def weigh(self, probability: float, since: float, now: float) -> None:
        """Take in the activity's probability over a stretch of time."""
        rule = _RULES.get(self.meaning, _BRIEF)
        if not (probability < rule.off_below if self.on else probability > rule.on_above):
            self.doubted_since = None
            return
        if self.doubted_since is None or self.doubted_since > since:  # a clock can be set back
            self.doubted_since = since
        if now - self.doubted_since >= (rule.off_after_seconds if self.on else rule.on_after_seconds):
            self.on, self.doubted_since = not self.on, None


@dataclass
class SteadySensors:
    switches: dict[str, Switch] = field(default_factory=dict)  # by activity
    levels: dict[str, State] = field(default_factory=dict)  # by sensor
    time: float = 0.0  # of the last belief

    def adopt(self, activities: Sequence[str], meanings: Mapping[str, BuiltIn]) -> None:
        """Take up a list of activities. One that replaces another of the same meaning carries on from it."""
        old = self.switches
        vanished = {switch.meaning for name, switch in old.items() if switch.on and name not in activities}
        self.switches = {}
        for name in activities:
            meaning = meanings.get(name)
            switch = old.get(name) or Switch(meaning, on=meaning is not None and meaning in vanished)
            switch.meaning = meaning
            vanished.discard(meaning)
            self.switches[name] = switch

    def follow(self, home: Home, readings: Sequence[Reading], belief: Belief) -> list[str]:
        """Return the activities whose switches moved. With no sensor available, all hold still."""
        arrived = False
        since = min(self.time or belief.time, belief.time)
        self.time = belief.time
        for time, sensor, state in readings:
            before, self.levels[sensor] = self.levels.get(sensor, State.OFF), state
            if state is not before:
                since = time
            arrived |= before is State.OFF and state is State.ON and _announces_arrivals(home, sensor)
        moved = []
        for name, switch in self.switches.items():
            was_on = switch.on
            if arrived and switch.meaning is BuiltIn.AWAY:
                # The filter needs a second sign to be sure, and the hall light cannot wait for one.
                switch.on, switch.doubted_since = False, None
            if belief.posterior:
                switch.weigh(belief.posterior.get(name, 0.0), since, belief.time)
            else:
                switch.doubted_since = None
            if switch.on != was_on:
                moved.append(name)
        return moved


def _announces_arrivals(home: Home, name: str) -> bool:
    sensor = home.sensors.get(name)
    return sensor is not None and not sensor.pets and sensor.kind in (Kind.ENTRANCE, Kind.PRESENCE)
