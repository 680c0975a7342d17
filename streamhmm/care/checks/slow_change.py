"""A drift in sleep, bed exits, meals or outings, away from weeks that were pinned as normal."""

from collections.abc import Iterable, Sequence
from datetime import time
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from streamhmm.care.checks.base import AS_BEFORE, Check, Concerns
from streamhmm.care.diary import BASELINE_DAYS, SETTLED_AFTER, Diary, Meters, Tally, hours_of, wakings
from streamhmm.care.facts import Facts
from streamhmm.care.trail import LONGEST_HABIT
from streamhmm.config.alerts import LimitsConfig
from streamhmm.home import DAY, HOUR, BuiltIn
from streamhmm.home.alerts import AlertKind

NOON = time(12)  # days run from noon to noon, so that nights stay whole
RECENT_DAYS = 14
LEAST_DAYS = 10  # of each, with the measure's sensors working
STANDARD_ERRORS = 4  # it is tested every day for years, so chance must be all but ruled out
CLEARS_AT = 0.5  # of the change that raises it


class Measure(NamedTuple):
    least_change: float
    words: str


MEASURES = {
    "sleep": Measure(1, "hours of sleep a day"),
    "bed exits": Measure(1, "bed exits a night"),
    "meals": Measure(0.7, "meals and snacks a day"),
    "outings": Measure(0.5, "hours out a day"),
}


class SlowChange(Check):
    kind = AlertKind.SLOW_CHANGE
    outcome = "It is near the baseline again, or the baseline was pinned anew."
    clears_at_once = False
    names_sensors = False
    lead = 6 * HOUR

    def __init__(self, facts: Facts, limits: LimitsConfig, diary: Diary) -> None:
        super().__init__(facts, limits)
        self._diary = diary

    def pin(self) -> None:
        """Take the latest weeks as normal."""
        self._diary.baseline = dict(self._diary.recent)

    def concerns(self, now: float) -> Concerns:
        clock = self.facts.clock
        end = clock.last(NOON, now - SETTLED_AFTER)
        if end + SETTLED_AFTER > self._diary.closed.time:
            self._close_day(end, now)
        if self.facts.marks.life > end:  # an empty home has no days to add up
            self.reached(clock.next(NOON, end) + SETTLED_AFTER, now)
        pinned = self._unskipped(self._diary.baseline)
        since = [day for end, day in self._unskipped(self._diary.recent).items() if end not in pinned]
        for name in MEASURES:
            if message := self._change(name, pinned.values(), since):
                yield name, message

    def _close_day(self, end: float, now: float) -> None:
        diary = self._diary
        meters = Meters(now, self.facts.trail.home_time(now), self.facts.marks.meals)
        if self._was_seen_whole(diary.closed.time, now) and (tally := self._tally(end, diary.closed, meters)):
            if len(pinned := self._unskipped(diary.baseline)) < BASELINE_DAYS:
                diary.baseline = {**pinned, int(end): tally}
            diary.recent = dict([*diary.recent.items(), (int(end), tally)][-BASELINE_DAYS:])
        diary.closed = meters
        diary.forget(end - DAY)

    def _was_seen_whole(self, start: float, end: float) -> bool:
        marks = self.facts.marks
        return (
            abs(end - start - DAY) <= HOUR
            and marks.watched_since <= start <= marks.life
            and not marks.blind_since
            and not self.facts.experience.is_skipped(start, end)
        )

    def _tally(self, end: float, before: Meters, after: Meters) -> Tally:
        """Meals and outings come straight from the sensors, so that a new model cannot shift them."""
        out = after.time - before.time - (after.home_time - before.home_time)
        absent = [each for each in self.facts.lookouts if not each.has_watched(before.time)]
        if out > LONGEST_HABIT:  # a trip, or no door to tell
            return {}
        tally: Tally = {}
        day = self._diary.between(end - DAY, end)
        if (sleep := hours_of(day, BuiltIn.SLEEPING)) and not any(each.is_bed for each in absent):
            tally |= {"sleep": sleep, "bed exits": len(wakings(day))}
        if not any(each.serves_food for each in absent):
            tally["meals"] = after.meals - before.meals
        if not any(each.is_entrance for each in absent):
            tally["outings"] = round(out / HOUR, 2)
        return tally

    def _unskipped(self, days: dict[int, Tally]) -> dict[int, Tally]:
        return {end: day for end, day in days.items() if not self.facts.experience.is_skipped(end - DAY, end)}

    def _change(self, name: str, pinned: Iterable[Tally], since: Sequence[Tally]) -> str:
        before = [day[name] for day in pinned if name in day]
        lately = [day[name] for day in since[-RECENT_DAYS:] if name in day]
        if min(len(before), len(lately)) < LEAST_DAYS:
            # Losing sight of a change is not the end of it.
            return AS_BEFORE if since and name in self.raised else ""
        usual, now, measure = fmean(before), fmean(lately), MEASURES[name]
        matters = max(measure.least_change, usual * self.limits.slow_change_percent / 100)
        if name in self.raised:
            return AS_BEFORE if abs(now - usual) >= CLEARS_AT * matters else ""
        if abs(now - usual) < max(matters, STANDARD_ERRORS * sqrt(_doubt(before) + _doubt(lately))):
            return ""
        return f"A slow change: {now:.1f} {measure.words} of late, against {usual:.1f} in the baseline weeks."


def _doubt(values: Sequence[float]) -> float:
    """The variance of their mean."""
    mean = fmean(values)
    return sum((value - mean) ** 2 for value in values) / (len(values) - 1) / len(values)
