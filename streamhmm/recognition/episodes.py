"""Turns settled steps into episodes, with each edge on the change that caused it."""

from typing import Any, NamedTuple

import numpy as np

from streamhmm.home import UNKNOWN, BuiltIn, Episode
from streamhmm.recognition.model import Model
from streamhmm.recognition.packing import Array
from streamhmm.recognition.reasons import TELLING_CHANGE, Reasons, change_weights
from streamhmm.recognition.states import CHANGED, FIRST, LAST, STEP
from streamhmm.recognition.stepper import BLINK, Break

IDLE_GAP = 20  # seconds between one activity's last sign and the next one's first that are neither's


class Window(NamedTuple):
    """Steps that have been weighed. The first is already settled, and is there for the edge after it."""

    steps: Array
    seconds: Array
    changes: Array
    marks: Array  # as in Scores
    shares: Array  # (step, activity): the filter's posterior, in whole thousandths so that sums are exact


class Chronicle:
    def __init__(self, model: Model) -> None:
        self._names = model.activities
        self._reasons = Reasons(model)
        self._idle = model.idle
        self._absences = model.numbers_of(BuiltIn.AWAY)
        self._begins, self._ends = (change_weights(model, phase) > TELLING_CHANGE for phase in (FIRST, LAST))
        # A classifier gives each step its main activity, so an edge lies within half a step.
        self._halves = slice(1, 3) if model.hindsight else slice(0, 4)
        self._open: Episode | None = None
        self._resumed = 0.0
        self._shares = self._steps = 0  # of the open episode
        self._news: list[Episode] = []

    def settle(self, activities: Array, window: Window) -> None:
        """Give the activities to the window's steps from the second on."""
        if not len(activities):
            return
        shares = window.shares[np.arange(1, len(activities) + 1), activities]
        firsts = np.flatnonzero(np.diff(activities, prepend=-1))
        lengths = np.diff(firsts, append=len(activities))
        runs = (
            firsts + 1,
            activities[firsts],
            shares[firsts],
            np.add.reduceat(shares, firsts, dtype=int),
            lengths,
        )
        for row, activity, first_share, total, length in zip(*(run.tolist() for run in runs), strict=True):
            if self._open is None or self._open.activity != self._names[activity]:
                self._switch(activity, window, row, first_share / 1000)
            self._shares += total
            self._steps += length

    def interrupt(self, pause: Break) -> None:
        self._end(pause.time)
        self._resumed = pause.time
        if pause.blind:
            self._begin(Episode(pause.time, None, UNKNOWN))

    def take_news(self) -> list[Episode]:
        news, self._news = self._news, []
        return news

    def save(self) -> list[Any]:
        return [self._open, self._resumed, self._shares, self._steps]

    def restore(self, saved: list[Any]) -> None:
        episode, self._resumed, self._shares, self._steps = saved
        self._open = episode and Episode(*episode)._replace(reasons=tuple(episode[-1]))

    def _switch(self, activity: int, window: Window, row: int, confidence: float) -> None:
        marks = (window.marks[row] | window.marks[row - 1] & CHANGED).tobytes()
        start = self._resumed
        if self._open:
            end, start = self._edges(activity, window, row)
            start = min(start, int(window.steps[row]) * STEP + float(window.seconds[row]) - BLINK)
            if start < self._open.start + BLINK:
                return
            if end + IDLE_GAP <= start:
                self._end(end)
                self._begin(
                    Episode(end, None, self._names[self._idle], confidence, self._reasons.at_start(0, b""))
                )
            self._end(start)
        self._begin(
            Episode(start, None, self._names[activity], confidence, self._reasons.at_start(activity, marks))
        )

    def _edges(self, new: int, window: Window, row: int) -> tuple[float, float]:
        """When the open episode ends, and when the next begins."""
        assert self._open
        old = self._names.index(self._open.activity) if self._open.activity in self._names else self._idle
        boundary, earliest = int(window.steps[row]) * STEP, self._open.start + BLINK
        changes = []
        for half in range(4)[self._halves]:
            at = row - 1 + half // 2
            origin = int(window.steps[at]) * STEP
            for column in np.flatnonzero(window.marks[at] & CHANGED).tolist():
                for millisecond in window.changes[at, column, half % 2].tolist():
                    if millisecond >= 0 and (time := (origin * 1000 + millisecond) / 1000) >= earliest:
                        changes.append((time, column))
        starts = [time for time, column in changes if new != self._idle and self._begins[new, column]]
        ends = [time for time, column in changes if old != self._idle and self._ends[old, column]]
        end = (min if old in self._absences else max)(ends, default=None)
        if starts:
            return min(starts) if end is None else end, min(starts)
        if end is None:
            nearest = min(
                (time for time, _ in changes), key=lambda time: abs(time - boundary), default=boundary
            )
            end = max(float(nearest), earliest)
        return end, end

    def _begin(self, episode: Episode) -> None:
        self._open, self._shares, self._steps = episode, 0, 0
        self._news.append(episode)

    def _end(self, time: float) -> None:
        if episode := self._open:
            confidence = round(self._shares / self._steps) / 1000 if self._steps else episode.confidence
            self._news.append(Episode(episode.start, time, episode.activity, confidence, episode.reasons))
            self._open = None
