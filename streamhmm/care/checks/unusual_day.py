"""A day unlike any of the home's routines."""

from collections.abc import Callable
from datetime import time

from streamhmm.care.checks.base import AS_BEFORE, Check, Concerns
from streamhmm.care.facts import Facts
from streamhmm.config.alerts import LimitsConfig
from streamhmm.home import Kind
from streamhmm.home.alerts import AlertKind
from streamhmm.routines import Today

# Once the hour's episodes have settled, and never at night: this is not worth waking anyone for.
LOOKS = [time(hour, 20) for hour in (12, 16, 20)]
_KEY_KINDS = {Kind.BED, Kind.ENTRANCE, Kind.FRIDGE, Kind.SEAT, Kind.MOTION}

DayJudge = Callable[[float], Today | None]


class UnusualDay(Check):
    kind = AlertKind.UNUSUAL_DAY
    outcome = "That day is over."

    def __init__(self, facts: Facts, limits: LimitsConfig, judge: DayJudge) -> None:
        super().__init__(facts, limits)
        self._judge = judge

    def wake(self, time: float) -> None:
        self._await_look(time)

    def concerns(self, now: float) -> Concerns:
        clock = self.facts.clock
        midnight = clock.last(time(0), now)
        if self.stands(midnight):
            self.reached(clock.next(time(0), now), now)
            yield "", AS_BEFORE
        elif self.facts.marks.life > midnight:
            self._await_look(now)
            if any(clock.last(look, now) == now for look in LOOKS) and self._seen_whole(midnight):
                today = self._judge(now)
                if today and today.unusual:
                    yield "", today.reason

    def _await_look(self, now: float) -> None:
        self.reached(min(self.facts.clock.next(look, now) for look in LOOKS), now)

    def _seen_whole(self, midnight: float) -> bool:
        facts = self.facts
        # A cupboard that has long been silent is no longer part of the routines.
        needed = [each for each in facts.lookouts if each.kind in _KEY_KINDS or not each.record.fault]
        return (
            not facts.marks.blind_since
            and facts.marks.watched_since <= midnight
            and all(each.has_watched(midnight) for each in needed)
        )
