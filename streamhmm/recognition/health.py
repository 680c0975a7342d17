# cython: infer_types=True, cdivision=True
"""How far one sensor can be believed: it may chatter, stick or be wired backwards."""

from __future__ import annotations

from streamhmm.home import Kind
from streamhmm.recognition.roles import LONGEST_HOLD

REST_STEPS = 30  # whatever a person uses gets a rest of this length now and then
LONGEST_USE = 3 * 60  # steps without a rest, after which the sensor is taken to chatter
LONGEST_STAY = 16 * 60  # the same, for a sensor that someone can stay beside all day
MEMORY_STEPS = 3 * 24 * 60
# What is assumed of a new sensor: that it has been off for this long, and for so many signs of life.
ASSUMED_STEPS = 4 * 60
ASSUMED_SIGNS = 4
# A tap is on for little of the time, and a bed for few of the signs of life in other rooms.
DOUBTFUL_TIME = 0.15
DOUBTFUL_SIGNS = 0.65
BACKWARDS = 0.8
# A mat that mostly just blips is apt to stick. If so many signs of life elsewhere follow, it has.
ASSUMED_HOLDS = 1
CONTRADICTIONS = 2
BLIPS_A_HOLD = 3  # with more, it senses movement rather than weight, and is often off under a sleeper


class Health:
    def __init__(self, kind: Kind) -> None:
        self.longest_hold = LONGEST_HOLD.get(kind, 0)
        self.seats = kind in (Kind.BED, Kind.SEAT)  # so that "off" is evidence too
        self._brief = kind in (Kind.SHOWER, Kind.SINK, Kind.TOILET, Kind.APPLIANCE)
        self._longest_use = LONGEST_STAY if self.seats or kind is Kind.MOTION else LONGEST_USE
        self.restore([0] * 9)

    def save(self) -> list[float]:
        shares = [self._steps, self._steps_on, self._signs, self._signs_on]
        return [self.steady, self._in_use, self._contradictions, self._blips, self._holds, *shares]

    def restore(self, saved: list[float]) -> None:
        self.steady, self._in_use, self._contradictions, self._blips, self._holds = saved[:5]
        self._steps, self._steps_on, self._signs, self._signs_on = saved[5:]
        self._judge()

    def note(self, was_on: bool, on: bool, changed: bool, life_elsewhere: bool) -> None:
        """Take in a step at whose end the sensor was available."""
        self.steady = 0 if changed else self.steady + 1
        self._in_use = self._in_use + 1 if self.steady < REST_STEPS else 0
        kept = 1 - 1.0 / MEMORY_STEPS
        sign = life_elsewhere and not changed
        self._contradictions = 0 if changed else self._contradictions + sign
        self._blips = _faded(self._blips, kept) + (changed and was_on == on == self.backwards)
        self._holds = _faded(self._holds, kept) + (was_on == self.backwards != on)
        self._steps = self._steps * kept + 1
        self._steps_on = _faded(self._steps_on, kept) + on
        self._signs = _faded(self._signs, kept) + sign
        self._signs_on = _faded(self._signs_on, kept) + (sign and on)
        self._judge()

    def holds(self, on: bool, changed: bool) -> bool:
        """Whether that level means that the thing is in use."""
        if self.doubted or on == self.backwards:
            return False
        return self.longest_hold > 0 if changed else self.steady < self.longest_hold and not self._stuck

    def _judge(self) -> None:
        self.chatters = self._in_use > self._longest_use
        self._stuck = self._contradictions >= CONTRADICTIONS and self._blips > self._holds + ASSUMED_HOLDS
        self.twitches = self.seats and self._blips > BLIPS_A_HOLD * (self._holds + ASSUMED_HOLDS)
        time_on = self._steps_on / (self._steps + ASSUMED_STEPS)
        signs_on = self._signs_on / (self._signs + ASSUMED_SIGNS)
        if self.seats:
            # Someone who is bedridden also lies there while others move, but no more so than at other times.
            self.backwards = signs_on > BACKWARDS and signs_on > self._steps_on / self._steps + 0.1
            self.doubted = signs_on > DOUBTFUL_SIGNS and not self.backwards
        else:
            self.backwards = self._brief and time_on > BACKWARDS
            self.doubted = self._brief and time_on > DOUBTFUL_TIME and not self.backwards


def _faded(amount: float, kept: float) -> float:
    """Stops at zero, short of the tiny numbers that processors are slow with."""
    return amount * kept if amount > 1e-3 else 0
