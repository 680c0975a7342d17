"""The recogniser's episodes, by meaning, and what a day of them adds up to."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import inf
from typing import NamedTuple

from streamhmm.home import HOUR, MINUTE, UNKNOWN, BuiltIn, Episode, Label

SETTLED_AFTER = 20 * MINUTE  # an episode is known by then, live as in a replay
LONGEST_WAKING = HOUR  # up for longer, and the night is over
BETWEEN_MEALS = HOUR  # cooking and clearing up are one meal
BASELINE_DAYS = 28  # whole weeks, so that weekends have their due weight

Tally = dict[str, float]  # by measure


class Meters(NamedTuple):
    time: float
    home_time: float
    meals: int


_NEVER = Meters(0, 0, 0)


@dataclass
class Diary:
    turns: list[tuple[float, str]] = field(default_factory=list)  # each episode's start and meaning
    closed: Meters = _NEVER  # as they stood when the last day was added up
    recent: dict[int, Tally] = field(default_factory=dict)  # these two by the day's end, oldest first
    baseline: dict[int, Tally] = field(default_factory=dict)

    def write(self, episodes: Iterable[Episode], meanings: Mapping[str, BuiltIn]) -> None:
        for start, _, activity, *_ in episodes:
            if not self.turns or start > self.turns[-1][0]:
                self.turns.append((start, UNKNOWN if activity == UNKNOWN else meanings.get(activity, "")))

    def between(self, start: float, end: float) -> list[Label]:
        spans = []
        for (began, meaning), (ended, _) in pairwise([(-inf, UNKNOWN), *self.turns, (inf, UNKNOWN)]):
            if began >= end:
                break
            if ended > start:
                spans.append(Label(max(began, start), min(ended, end), meaning))
        return spans

    def forget(self, before: float) -> None:
        over = sum(start <= before for start, _ in self.turns) - 1
        del self.turns[: max(0, over)]


def hours_of(spans: Iterable[Label], meaning: str) -> float:
    return round(sum(span.end - span.start for span in spans if span.activity == meaning) / HOUR, 2)


def bouts(spans: Iterable[Label], meaning: str, longest_break: float) -> list[list[Label]]:
    """The spans of one meaning, grouped where only a short break parts them."""
    groups: list[list[Label]] = []
    for span in spans:
        if span.activity == meaning:
            if not groups or span.start - groups[-1][-1].end > longest_break:
                groups.append([])
            groups[-1].append(span)
    return groups


def meals(spans: Iterable[Label]) -> list[float]:
    return [bout[0].start for bout in bouts(spans, BuiltIn.COOKING, BETWEEN_MEALS)]


def wakings(spans: Sequence[Label]) -> list[Sequence[Label]]:
    """What was done during each short break in sleep."""
    asleep = [index for index, span in enumerate(spans) if span.activity == BuiltIn.SLEEPING]
    return [
        spans[before + 1 : after]
        for before, after in pairwise(asleep)
        if after > before + 1 and spans[after].start - spans[before].end <= LONGEST_WAKING
    ]
