"""What residents do, and what that amounts to for the home as a whole."""

from collections.abc import Iterator, Sequence
from heapq import merge
from random import Random

from streamhmm.home import HOUR, MINUTE, BuiltIn, Label

# With several people at home, the first of these that anyone is doing names the moment.
_PRECEDENCE = (
    BuiltIn.SHOWERING,
    BuiltIn.TOILETING,
    BuiltIn.COOKING,
    BuiltIn.GROOMING,
    BuiltIn.RELAXING,
    BuiltIn.IDLE,
    BuiltIn.SLEEPING,
    BuiltIn.AWAY,
)


class _Diary:
    def __init__(self, chance: Random, start: float) -> None:
        self.entries: list[Label] = []
        self._chance = chance
        self._now = self._last_toilet = start

    def until(self, activity: BuiltIn, end: float) -> None:
        if end > self._now:
            self.entries.append(Label(self._now, end, activity.value))
            self._now = end

    def do(self, activity: BuiltIn, minutes: float, probability: float = 1, spread: float = 0.35) -> None:
        """Spend about that long on it, and then a moment getting to the next thing."""
        if self._chance.random() < probability:
            if activity is BuiltIn.TOILETING:
                self._last_toilet = self._now
            self.until(activity, self._now + minutes * MINUTE * self._chance.lognormvariate(0, spread))
            self.until(BuiltIn.IDLE, self._now + self._chance.uniform(10, 100))

    def pass_time(self, end: float, sitting: float = 0.55) -> None:
        while (minutes_left := (end - self._now) / MINUTE) > 3:
            if self._now - self._last_toilet > self._chance.uniform(2, 4.5) * HOUR:
                self.do(BuiltIn.TOILETING, 3)
                self.do(BuiltIn.GROOMING, 1.5, 0.25)
            elif self._chance.random() < sitting and minutes_left > 10:
                self.do(BuiltIn.RELAXING, min(50, minutes_left * 0.8))
            else:
                self.do(BuiltIn.IDLE, min(14, minutes_left), spread=0.5)
            self.do(BuiltIn.COOKING, 2.5, 0.1)  # a snack

    def sleep(self, end: float) -> None:
        visits = self._chance.choices((0, 1, 2), (5, 4, 1))[0]
        for time in sorted(self._chance.uniform(self._now + HOUR, end - HOUR) for _ in range(visits)):
            if self._now + HOUR / 2 < time < end - HOUR:
                self.until(BuiltIn.SLEEPING, time)
                self.do(BuiltIn.TOILETING, 3)
        self.until(BuiltIn.SLEEPING, end)


def plan_day(chance: Random, rises: float, bedtime: float, next_rise: float, workday: bool) -> list[Label]:
    """One resident, without gaps, from getting up to getting up again."""
    diary = _Diary(chance, rises)
    diary.do(BuiltIn.IDLE, 1)
    diary.do(BuiltIn.TOILETING, 4, 0.9)
    diary.do(BuiltIn.SHOWERING, 9, 0.7)
    diary.do(BuiltIn.GROOMING, 6)
    diary.do(BuiltIn.IDLE, 6)
    diary.do(BuiltIn.COOKING, 11, 0.93)
    if workday:
        diary.pass_time(rises + HOUR, sitting=0.2)
        diary.do(BuiltIn.AWAY, 9.3 * 60, spread=0.06)
    else:
        diary.pass_time(rises + chance.gauss(2.5, 0.5) * HOUR)
        diary.do(BuiltIn.AWAY, 70, 0.5)
        diary.pass_time(rises + chance.gauss(5.2, 0.4) * HOUR)
        diary.do(BuiltIn.COOKING, 20, 0.9)
        diary.pass_time(rises + chance.gauss(6.5, 0.4) * HOUR)
        diary.do(BuiltIn.SLEEPING, 45, 0.12)
        diary.pass_time(rises + chance.gauss(7.5, 0.5) * HOUR)
        diary.do(BuiltIn.AWAY, 110, 0.55)
    diary.pass_time(rises + chance.gauss(11.3, 0.4) * HOUR)
    diary.do(BuiltIn.COOKING, 32, 0.92)
    diary.do(BuiltIn.IDLE, 20)
    diary.do(BuiltIn.AWAY, 130, 0.12, spread=0.2)
    diary.pass_time(bedtime - 15 * MINUTE, sitting=0.8)
    diary.do(BuiltIn.TOILETING, 3, 0.85)
    diary.do(BuiltIn.GROOMING, 5, 0.95)
    diary.sleep(next_rise)
    # A very long day is cut short, so that the next can begin.
    return [
        entry._replace(end=min(entry.end, next_rise)) for entry in diary.entries if entry.start < next_rise
    ]


def combine(diaries: Sequence[Sequence[Label]], start: float, end: float) -> Iterator[Label]:
    """The home's labels: away when all are out, and sleeping when all who are in are asleep."""
    doing: list[str] = [BuiltIn.AWAY] * len(diaries)
    changes = merge(*([(e.start, who, e.activity) for e in diary] for who, diary in enumerate(diaries)))
    current = ""
    for time, who, activity in changes:
        if time >= end:
            break
        doing[who] = activity
        if (overall := min(doing, key=_PRECEDENCE.index)) != current:
            if time > start:
                yield Label(start, time, current)
                start = time
            current = overall
    if end > start:
        yield Label(start, end, current)
