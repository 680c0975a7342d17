# cython: infer_types=True, cdivision=True, boundscheck=False, wraparound=False, initializedcheck=False
"""Turns settled steps into episodes, with each edge on the change that caused it."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from streamhmm.home import UNKNOWN, BuiltIn, Episode
from streamhmm.recognition.model import Model
from streamhmm.recognition.packing import Array
from streamhmm.recognition.reasons import NOTHING_ELSE, Reasons, change_weights
from streamhmm.recognition.states import CHANGED, FIRST, LAST, NEVER, STEP
from streamhmm.recognition.stepper import BLINK, Break

IDLE_GAP = 20  # seconds between one activity's last sign and the next one's first, for them to be neither's
SHARES = 1000  # probabilities are counted in whole thousandths, so that their sums are exact


class Window(NamedTuple):
    """Steps that have been weighed. The first is already settled, and is there for the edge after it."""

    steps: Array  # these three are as in a Block
    seconds: Array
    changes: Array
    marks: Array  # as in Scores
    shares: Array  # (step, activity): the filter's posterior


class Chronicle:
    def __init__(self, model: Model) -> None:
        self._names, self._idle = model.activities, model.idle
        self._absences = model.numbers_of(BuiltIn.AWAY)
        self._reasons = Reasons(model)
        begins, ends = [(change_weights(model, phase) > 0).astype(np.uint8) for phase in (FIRST, LAST)]
        begins[model.idle] = ends[model.idle] = False
        self._begins, self._ends = begins, ends
        # In halves of a step. A classifier gives each step its main activity, so an edge lies within one.
        self._reach = 1 if model.hindsight else 2
        self._resumed = 0.0
        self._news: list[Episode] = []
        # The open episode, and what its steps add up to.
        self._open: Episode | None = None
        self._activity = -1
        self._share_sum = self._step_count = 0
        self.marks = self._episode_marks = np.zeros(len(model.home.sensors), np.uint8)

    def settle(self, activities: Array, window: Window) -> None:
        """Give the activities to the window's steps, from the second on."""
        self._steps, self._seconds, self._changes, self._marks, self._shares = window
        for row in range(1, activities.shape[0] + 1):
            activity = activities[row - 1]
            if activity != self._activity:
                self._switch(activity, row)
            self._share_sum += self._shares[row, activity]
            self._step_count += 1
            for column in range(self._marks.shape[1]):
                self._episode_marks[column] |= self._marks[row, column]

    def interrupt(self, pause: Break) -> None:
        self._end(pause.time)
        self._resumed = pause.time
        if pause.blind:
            self._open = Episode(pause.time, None, UNKNOWN, 0.0, ("no sensor was available",))
            self._news.append(self._open)

    def take_news(self) -> list[Episode]:
        news, self._news = self._news, []
        return news

    def save(self) -> list[Any]:
        return [self._open, self._resumed, self._share_sum, self._step_count]

    def restore(self, saved: list[Any]) -> None:
        episode, self._resumed, self._share_sum, self._step_count = saved
        if episode:
            start, _, name, confidence, reasons = episode
            self._open = Episode(start, None, name, confidence, tuple(reasons))
            self._activity = self._names.index(name) if name in self._names else -1

    def _switch(self, activity: int, row: int) -> None:
        start, confidence = self._resumed, self._shares[row, activity] / float(SHARES)
        if self._open:
            earliest = self._open.start + BLINK
            end, start = self._edges(activity, row, earliest)
            start = min(start, self._steps[row] * STEP + self._seconds[row] - BLINK)
            if start < earliest:
                return
            if end + IDLE_GAP <= start:
                self._end(end)
                self._open = Episode(end, None, self._names[self._idle], confidence, (NOTHING_ELSE,))
                self._news.append(self._open)
            self._end(start)
        for column in range(self._marks.shape[1]):
            self._episode_marks[column] = self._marks[row, column] | self._marks[row - 1, column] & CHANGED
        reasons = self._reasons.of_episode(activity, self.marks.tobytes())
        self._open, self._activity = (
            Episode(start, None, self._names[activity], confidence, reasons),
            activity,
        )
        self._news.append(self._open)

    def _edges(self, new: int, row: int, earliest: float) -> tuple[float, float]:
        """The last sign of the open episode and the first of the next, near the start of the row."""
        old, boundary = self._activity, float(self._steps[row] * STEP)
        first_end, last_end, start, nearest = -NEVER, NEVER, -NEVER, NEVER
        reach = 2 if old in self._absences or new in self._absences else self._reach  # doors leave no doubt
        for half in range(2 - reach, 2 + reach):
            at = row - 1 + half // 2
            for column in range(self._marks.shape[1]):
                for which in range(2 if self._marks[at, column] & CHANGED else 0):
                    millisecond = self._changes[at, column, half % 2, which]
                    time = (self._steps[at] * STEP * 1000 + millisecond) / 1000.0
                    if millisecond < 0 or time < earliest:
                        continue
                    if self._begins[new, column]:
                        start = min(start, time)
                    if old >= 0 and self._ends[old, column]:
                        first_end, last_end = min(first_end, time), max(last_end, time)
                    if abs(time - boundary) < abs(nearest - boundary):
                        nearest = time
        if last_end > NEVER:
            end = first_end if old in self._absences else last_end
        else:
            end = start if start < -NEVER else nearest if nearest > NEVER else max(boundary, earliest)
        return end, start if start < -NEVER else end

    def _end(self, time: float) -> None:
        if self._open is None:
            return
        start, _, name, confidence, reasons = self._open
        if self._step_count and self._activity >= 0:
            confidence = round(self._share_sum / float(self._step_count)) / float(SHARES)
            reasons = self._reasons.of_episode(self._activity, self.marks.tobytes())
        self._news.append(Episode(start, time, name, confidence, reasons))
        self._open, self._activity = None, -1
        self._share_sum = self._step_count = 0
