"""A drift in sleep, bed exits, meals or outings, away from weeks that were pinned as normal."""

from collections.abc import Callable, Sequence
from datetime import time
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from streamhmm.care.checks.base import Check, Concerns
from streamhmm.care.diary import BASELINE_DAYS, SETTLED_AFTER, Diary, Tally, hours_of, meals, wakings
from streamhmm.care.facts import Facts
from streamhmm.care.trail import LONGEST_HABIT
from streamhmm.config.alerts import LimitsConfig
from streamhmm.home import DAY, HOUR, UNKNOWN, BuiltIn, Kind, Label
from streamhmm.home.alerts import AlertKind

NOON = time(12)  # days run from noon to noon, so that nights stay whole
RECENT_DAYS = 14
LEAST_DAYS = 10  # of each, with the measure's sensors working
STANDARD_ERRORS = 4  # it is tested every day for years, so chance must be all but ruled out
CLEARS_AT = 0.5  # of the change that raises it


class Measure(NamedTuple):
    needs: tuple[Kind, ...]
    least_change: float
    words: str
    of: Callable[[Sequence[Label]], float]


MEASURES = {
    "sleep": Measure((Kind.BED,), 1, "hours of sleep a day", lambda day: hours_of(day, BuiltIn.SLEEPING)),
    "bed exits": Measure((Kind.BED,), 1, "bed exits a night", wakings),
    "meals": Measure(
        (Kind.FRIDGE, Kind.APPLIANCE), 0.7, "meals and snacks a day", lambda day: len(meals(day))
    ),
    "outings": Measure((Kind.ENTRANCE,), 0.5, "hours out a day", lambda day: hours_of(day, BuiltIn.AWAY)),
}


class SlowChange(Check):
    kind = AlertKind.SLOW_CHANGE
    outcome = "It is near the baseline again, or the baseline was pinned anew."
    clears_at_once = False
    lead = 6 * HOUR

    def __init__(self, facts: Facts, limits: LimitsConfig, diary: Diary) -> None:
        super().__init__(facts, limits)
        self._diary = diary

    def pin(self) -> None:
        """Take the latest weeks as normal."""
        self._diary.baseline, self._diary.recent = self._diary.recent, {}

    def concerns(self, now: float) -> Concerns:
        clock = self.facts.clock
        end = clock.last(NOON, now - SETTLED_AFTER)
        if end > self._diary.closed:
            self._close_day(end)
        if self.facts.marks.life > end:  # an empty home has no days to add up
            self.reached(clock.next(NOON, end) + SETTLED_AFTER, now)
        for name in MEASURES:
            if message := self._change(name):
                yield name, message

    def _close_day(self, end: float) -> None:
        diary = self._diary
        if tally := self._tally(end - DAY, end):
            if len(self._unskipped(diary.baseline)) < BASELINE_DAYS:
                diary.baseline = {**self._unskipped(diary.baseline), int(end): tally}
            latest = [*diary.recent.items(), (int(end), tally)]
            diary.recent = dict(latest[-BASELINE_DAYS:])
        diary.closed = end
        diary.forget(end - DAY)

    def _tally(self, start: float, end: float) -> Tally:
        """Nothing for a day that was skipped, spent away or not seen whole."""
        facts, day = self.facts, self._diary.between(start, end)
        if (
            facts.experience.is_skipped(start, end)
            or facts.marks.life < start
            or facts.marks.blind_since
            or facts.marks.watched_since > start
            or hours_of(day, UNKNOWN) > 1
            or hours_of(day, BuiltIn.AWAY) * HOUR > LONGEST_HABIT
        ):
            return {}
        absent = {each.kind for each in facts.lookouts if not each.has_watched(start)}
        return {name: each.of(day) for name, each in MEASURES.items() if absent.isdisjoint(each.needs)}

    def _unskipped(self, days: dict[int, Tally]) -> dict[int, Tally]:
        return {end: day for end, day in days.items() if not self.facts.experience.is_skipped(end - DAY, end)}

    def _change(self, name: str) -> str:
        pinned = self._unskipped(self._diary.baseline)
        since = [day for end, day in self._unskipped(self._diary.recent).items() if end not in pinned]
        before = [day[name] for day in pinned.values() if name in day]
        lately = [day[name] for day in since[-RECENT_DAYS:] if name in day]
        if min(len(before), len(lately)) < LEAST_DAYS:
            # Losing sight of a change is not the end of it.
            return self.raised[name].message if since and name in self.raised else ""
        usual, now, measure = fmean(before), fmean(lately), MEASURES[name]
        matters = max(measure.least_change, usual * self.limits.slow_change_percent / 100)
        if name in self.raised:
            return self.raised[name].message if abs(now - usual) >= CLEARS_AT * matters else ""
        if abs(now - usual) < max(matters, STANDARD_ERRORS * sqrt(_doubt(before) + _doubt(lately))):
            return ""
        return f"A slow change: {now:.1f} {measure.words} of late, against {usual:.1f} in the baseline weeks."


def _doubt(values: Sequence[float]) -> float:
    """The variance of their mean."""
    mean = fmean(values)
    return sum((value - mean) ** 2 for value in values) / (len(values) - 1) / len(values)
