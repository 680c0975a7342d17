"""How long things took on earlier days, which is all that limits are learned from."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from streamhmm.care.clock import Clock
from streamhmm.home import DAY, day_bounds, local_date

REMEMBERED_DAYS = 42  # with someone at home: six of each weekday, however long a holiday in between
MAX_SPELLS = 300  # of one topic


class Spell(NamedTuple):
    start: int
    length: int
    clock: int  # of its start, in seconds since midnight


@dataclass
class Lessons:
    spells: dict[str, list[Spell]] = field(default_factory=dict)  # by topic, oldest first
    days: list[float] = field(default_factory=list)  # the midnight that began each day with life in it


class Experience:
    def __init__(self, lessons: Lessons, clock: Clock) -> None:
        self._lessons = lessons
        self._clock = clock
        self._skip_starts: list[float] = []
        self._skip_ends: list[float] = []
        self.day_ends = -inf

    def skip(self, stretches: Iterable[tuple[float, float]]) -> None:
        """Learn nothing from these stretches of time, past or future."""
        self._skip_starts, self._skip_ends = [], []
        for start, end in sorted(stretches):
            self._skip_starts.append(start)
            self._skip_ends.append(max([end, *self._skip_ends[-1:]]))

    def is_skipped(self, start: float, end: float) -> bool:
        begun = bisect_left(self._skip_starts, end)
        return begun > 0 and self._skip_ends[begun - 1] > start

    def begin_day(self, now: float) -> bool:
        """Call at the first sign of life after `day_ends`. Says whether it is a new day to learn from."""
        days, spells = self._lessons.days, self._lessons.spells
        midnight, self.day_ends = self._bounds(now)
        if midnight in days or self.is_skipped(midnight, self.day_ends):
            return False
        days.append(midnight)
        if len(days) > REMEMBERED_DAYS + 1:
            del days[0]
            for topic in list(spells):
                spells[topic] = [each for each in spells[topic] if each.start + each.length >= days[0]]
                if not spells[topic]:
                    del spells[topic]
        return True

    def note(self, topic: str, start: float, length: float) -> None:
        if not self.is_skipped(start, start + length):
            spells = self._lessons.spells.setdefault(topic, [])
            spells.append(Spell(int(start), int(length), self._clock.of_day(start)))
            del spells[:-MAX_SPELLS]

    def rename(self, old_topic: str, topic: str) -> None:
        if spells := self._lessons.spells.pop(old_topic, None):
            self._lessons.spells[topic] = spells

    def days_before(self, moment: float) -> int:
        today, _ = self._bounds(moment)
        return sum(day < today and not self.is_skipped(day + 1, day + 2) for day in self._lessons.days)

    def before(self, topic: str, moment: float) -> list[Spell]:
        """The spells that began on an earlier day, and were over by that moment."""
        today, _ = self._bounds(moment)
        return [
            spell
            for spell in self._lessons.spells.get(topic, ())
            if spell.start < today
            and spell.start + spell.length <= moment
            and not self.is_skipped(spell.start, spell.start + spell.length)
        ]

    def around(self, topic: str, moment: float, reach: float) -> list[Spell]:
        """Those of `before` that began within `reach` of this time of day."""
        clock = self._clock.of_day(moment)
        return [s for s in self.before(topic, moment) if (clock - s.clock + reach) % DAY <= 2 * reach]

    def _bounds(self, moment: float) -> tuple[float, float]:
        return day_bounds(local_date(moment, self._clock.zone), self._clock.zone)


def longest(spells: Iterable[Spell]) -> float:
    return max((spell.length for spell in spells), default=0)


def repeated(spells: Iterable[Spell]) -> float:
    """The longest but one, so that a single mishap does not become the rule."""
    return sorted([0, 0, *(spell.length for spell in spells)])[-2]
