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
    BuiltIn.SLEEPING: Rule(0.8, 5 * MINUTE, 0.2, 2 * MINUTE),
    BuiltIn.AWAY: Rule(0.8, 5 * MINUTE, 0.2, 1 * MINUTE),
}


@dataclass
class Switch:
    meaning: BuiltIn | None
    on: bool = False
    doubted_since: float | None = None

    def weigh(self, probability: float, now: float) -> bool:
        """Say whether it moved."""
        rule = _RULES.get(self.meaning, _BRIEF)
        if not (probability < rule.off_below if self.on else probability > rule.on_above):
            self.doubted_since = None
            return False
        if self.doubted_since is None or self.doubted_since > now:  # a clock can be set back
            self.doubted_since = now
        if now - self.doubted_since < (rule.off_after_seconds if self.on else rule.on_after_seconds):
            return False
        self.on, self.doubted_since = not self.on, None
        return True


@dataclass
class SteadySensors:
    switches: dict[str, Switch] = field(default_factory=dict)  # by activity
    levels: dict[str, State] = field(default_factory=dict)  # of the sensors that announce an arrival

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
        arrivals = [reading for reading in readings if self._is_arrival(home, reading)]
        moved = []
        for name, switch in self.switches.items():
            if switch.meaning is BuiltIn.AWAY and arrivals:
                # The filter needs a second sign to be sure, and the hall light cannot wait for one.
                if switch.on:
                    moved.append(name)
                switch.on, switch.doubted_since = False, None
            elif not belief.posterior:
                switch.doubted_since = None
            elif switch.weigh(belief.posterior.get(name, 0.0), belief.time):
                moved.append(name)
        return moved

    def _is_arrival(self, home: Home, reading: Reading) -> bool:
        sensor = home.sensors.get(reading.sensor)
        if sensor is None or sensor.pets or sensor.kind not in (Kind.ENTRANCE, Kind.PRESENCE):
            return False
        before = self.levels.get(reading.sensor, State.OFF)
        self.levels[reading.sensor] = reading.state
        return before is State.OFF and reading.state is State.ON
