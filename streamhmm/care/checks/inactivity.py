"""No sign of life for longer than is usual there, at that time of day."""

from streamhmm.care.checks.base import AS_BEFORE, Check, Concerns, hours
from streamhmm.care.clock import say_length
from streamhmm.care.facts import Facts
from streamhmm.care.patience import Patience, habit
from streamhmm.care.trail import LONGEST_HABIT, Place
from streamhmm.config.alerts import LimitsConfig
from streamhmm.home import HOUR, MINUTE, Kind
from streamhmm.home.alerts import Alert, AlertKind

AIM = 4 * HOUR  # for noticing a fall by day
_NIGHT = habit(21, 14)
_PATIENCE = {
    Place.UP: Patience(2.75 * HOUR, 2.9 * HOUR, (_NIGHT,), 30 * MINUTE, 20 * MINUTE, AIM),
    Place.SEATED: Patience(3 * HOUR, 3.5 * HOUR, (habit(20.25, 6.75),), 30 * MINUTE, 20 * MINUTE, AIM),
    Place.IN_BED: Patience(3.5 * HOUR, AIM, (habit(21, 16),), 2 * HOUR, 3 * HOUR, 14 * HOUR),
    Place.OUT: Patience(6 * HOUR, 8 * HOUR, (habit(9, 15),), 4 * HOUR, 2 * HOUR, 16 * HOUR),
}
# With this few sensors to pass on the way, or none on the front door, a whole afternoon can go unseen.
FEW_SENSORS = 3
_UP_WITH_FEW = _PATIENCE[Place.UP]._replace(default=7 * HOUR, head_start=2 * HOUR, margin=HOUR, aim=12 * HOUR)
_HIDES = {
    Kind.ENTRANCE: [Place.OUT],
    Kind.BED: [Place.IN_BED],
    Kind.SEAT: [Place.SEATED],
    Kind.MOTION: list(Place),
}
_WHERE = {
    Place.UP: "They seem to be at home and up",
    Place.SEATED: "They seem to be seated",
    Place.IN_BED: "They seem to be in bed",
    Place.OUT: "They are not back by the usual time, or something happened after they answered the door",
}


class Inactivity(Check):
    kind = AlertKind.INACTIVITY
    outcome = "There is a sign of life again."
    lead = 2.5 * HOUR

    def __init__(self, facts: Facts, limits: LimitsConfig) -> None:
        super().__init__(facts, limits)
        self._set = {place: hours(getattr(limits, f"{place}_hours")) for place in Place}
        self.heed(*self._set.values())
        self._patience = dict(_PATIENCE)
        indoors = sum(not (each.is_bed or each.is_entrance) for each in facts.lookouts)
        if indoors < FEW_SENSORS or not any(each.is_entrance for each in facts.lookouts):
            self._patience[Place.UP] = _UP_WITH_FEW

    @property
    def is_known(self) -> bool:
        """Whether the present quiet has been told. Snoozing its alert does not untell it."""
        return bool(self.raised) or self.facts.marks.hushed > self.facts.marks.life

    def clear(self, subject: str, now: float, reason: str = "") -> Alert:
        if reason:
            self.facts.marks.hushed = now
        return super().clear(subject, now, reason)

    def concerns(self, now: float) -> Concerns:
        facts, start = self.facts, self.facts.trail.quiet_since
        if self.stands(facts.marks.life):
            yield "", AS_BEFORE
        elif facts.lookouts and not facts.marks.blind_since and self.reached(start + self.lead, now):
            limit = max(self._limit(place, start) for place in self._possible_places())
            if self.reached(start + limit, now):
                yield "", self._message(start, now)

    def _possible_places(self) -> set[Place]:
        """Where they were last seen, and wherever a sensor that was not watching could hide them."""
        facts = self.facts
        places = {facts.trail.place} if facts.trail.in_view else set(Place)
        for each in facts.lookouts:
            # A door that has merely been silent may belong to someone who no longer goes out.
            if not each.has_watched(facts.marks.life) and (each.is_mat or not each.record.fault):
                places.update(_HIDES.get(each.kind, ()))
        return places

    def _limit(self, place: Place, start: float) -> float:
        if place is Place.OUT and self.facts.marks.door_is_down:
            return self._set[place] or LONGEST_HABIT  # outings go unseen, and so unlearned
        clock = self.facts.clock.of_day(start)
        return self._set[place] or self._patience[place].limit(self.facts.experience, place, start, clock)

    def _message(self, start: float, now: float) -> str:
        facts = self.facts
        quiet = f"No sign of life for {say_length(now - start)}"
        since = facts.clock.say(start, now)
        if not facts.trail.in_view:
            return f"{quiet}, ever since the sensors began to watch at {since}."
        return f"{quiet}. The last was {facts.marks.seen_by} at {since}. {_WHERE[facts.trail.place]}."
