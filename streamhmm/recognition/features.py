# cython: infer_types=True, cdivision=True, boundscheck=False, wraparound=False, initializedcheck=False
"""What the classifiers see: how long ago each sensor and room stirred and, in hindsight, how soon again.

Live, a step is seen from its end. In hindsight it is seen from its middle, which is where its main activity
is. The features are the time of day; the same again for each area, as far as it has stirred lately, which
tells one meal from another; how long ago the last two kinds of lull ended; then those of each area and each
sensor. The areas are the rooms and the whole.
"""

from __future__ import annotations

import cython
import numpy as np

from streamhmm.home import Room
from streamhmm.recognition.packing import Array
from streamhmm.recognition.states import DOWN, FORESIGHT, HALF_STEP, NEVER, ON, STEP

if not cython.compiled:
    from math import log, sqrt

    from streamhmm.recognition.observer import Observer, Trace


CLOCK_WIDTH = 12  # one feature for every two hours
AREAS = len(Room) + 1
AGE_WIDTH = 5  # features for a time that is about 1, 4, 16, 64 or 256 minutes ago
CLOCKS_WIDTH = CLOCK_WIDTH * (1 + AREAS)
TIMES_WIDTH = CLOCKS_WIDTH + 2 * AGE_WIDTH
PAST_WIDTH, FUTURE_WIDTH = 19, 11  # features for each area and sensor
# Seconds. Something that happened this long ago, or this far ahead, counts for a little under half.
MOMENT, MINUTE_OR_TWO, SOME_MINUTES, HALF_AN_HOUR, HOURS = 20.0, 90.0, 400.0, 1500.0, 7200.0
REACH = 12  # times as long, and it counts for nothing


def source_width(hindsight: bool) -> int:
    return PAST_WIDTH + FUTURE_WIDTH * hindsight


def feature_count(sensors: int, hindsight: bool) -> int:
    return TIMES_WIDTH + (AREAS + sensors) * source_width(hindsight)


class Source:
    """A sensor or an area, seen from one moment."""

    def clear(self) -> None:
        self.on = self.in_use = False
        self.since = self.until = -NEVER
        self.short_count = self.long_count = self.coming_count = self.of_few = self.of_many = 0.0

    def absorb(self, other: Source) -> None:
        self.since, self.until = min(self.since, other.since), min(self.until, other.until)
        self.short_count += other.short_count
        self.long_count += other.long_count
        self.coming_count += other.coming_count
        self.of_few += other.of_few
        self.of_many += other.of_many


class Features:
    """Most features are zero, so `describe` lists only the others, in `indices` and `values`.

    Three zeros follow them, for a reader that takes four at a time.
    """

    def __init__(self, observer: Observer, hindsight: bool) -> None:
        self._observer, self._hindsight = observer, hindsight
        self._sources = [Source() for _ in range(AREAS + len(observer.traces))]
        self._width = source_width(hindsight)
        self.size = feature_count(len(observer.traces), hindsight)
        self.indices, self.values = np.zeros(self.size + 4, np.intc), np.zeros(self.size + 4, np.float32)
        self.count = self._at = 0
        self._second_since = -NEVER  # of the sensor that changed before the latest one

    def tabulate(self, hours: Array, places: Array, table: Array) -> None:
        """Take the observer's first rows, and write each at its place in the table, unless that is -1."""
        for row in range(places.shape[0]):
            self._observer.look(row)
            if places[row] >= 0:
                self.describe(row, hours[row])
                for entry in range(self.count):
                    table[places[row], self.indices[entry]] = self.values[entry]
            self._observer.commit(row)

    def describe(self, row: int, hour: float) -> None:
        """The row that the observer last looked at."""
        for area in range(AREAS):
            source = self._sources[area]
            source.clear()
        home = self._sources[AREAS - 1]
        self._second_since = -NEVER
        for column in range(len(self._observer.traces)):
            trace, source = self._observer.traces[column], self._sources[AREAS + column]
            self._see(source, trace, row, column)
            room = self._sources[trace.room]
            room.absorb(source)
            if trace.human:
                self._second_since = min(self._second_since, max(source.since, home.since))
                home.absorb(source)
        self.count = 0
        self._put_clock(hour)
        self._at = CLOCKS_WIDTH
        now = self._observer.steps[row] * STEP + self._observer.seconds[row]
        self._put_age(now - self._observer.resumed_at)
        self._put_age(now - self._observer.woke_at)
        for number in range(len(self._sources)):
            self._at = TIMES_WIDTH + number * self._width
            source = self._sources[number]
            self._put_past(source, home)
            if source.until < -NEVER:
                self._at = TIMES_WIDTH + number * self._width + PAST_WIDTH
                self._put_future(source, home)
        for entry in range(self.count, self.count + 3):
            self.indices[entry] = self.values[entry] = 0

    def _see(self, source: Source, trace: Trace, row: int, column: int) -> None:
        seen = self._observer
        source.clear()
        shown = seen.shown[row, column, 0 if self._hindsight else 1]
        if shown == DOWN:
            return
        source.on = (shown == ON) != trace.health.backwards
        source.in_use = (
            trace.health.holds(shown == ON, trace.fired) if trace.health.longest_hold else source.on
        )
        if trace.health.chatters:
            return
        source.short_count, source.long_count = trace.short_count, trace.long_count
        source.of_few, source.of_many = trace.of_few, trace.of_many
        start = seen.steps[row] * STEP
        if not self._hindsight:
            source.since = start + seen.seconds[row] - trace.changed_at
            return
        early = seen.changes[row, column, 0, 1]
        source.since = HALF_STEP + (start - trace._changed_at if early < 0 else -early / 1000.0)
        for ahead in range(min(FORESIGHT, seen.steps.shape[0] - 1 - row), -1, -1):
            first = seen.changes[row + ahead, column, 0, 0] if ahead else -1
            if first < 0:
                first = seen.changes[row + ahead, column, 1, 0]
            if first >= 0:
                source.until = ahead * STEP + first / 1000.0 - HALF_STEP
                source.coming_count += ahead > 0

    def _put_clock(self, hour: float) -> None:
        self._at = 0
        for bump in range(CLOCK_WIDTH):
            distance = abs(hour * CLOCK_WIDTH / 24 - bump)
            nearness = max(0, 1 - min(distance, CLOCK_WIDTH - distance) ** 2 / 6)
            self._put(nearness * nearness)
        bumps = self.count
        for area in range(AREAS):
            source = self._sources[area]
            stirred = _nearness(min(source.since, source.until), SOME_MINUTES)
            for bump in range(bumps if stirred > 0 else 0):
                self._at = (1 + area) * CLOCK_WIDTH + self.indices[bump]
                self._put(stirred * self.values[bump])

    def _put_age(self, seconds: float) -> None:
        place = min(log(max(seconds / STEP, 1)) / log(4), AGE_WIDTH - 1)
        for bump in range(AGE_WIDTH):
            self._put(1 - abs(place - bump))

    def _put_past(self, source: Source, home: Source) -> None:
        self._put(source.in_use)
        if source.since >= -NEVER / 2:
            return
        latest = source.since == home.since
        self._put(latest)
        self._put(latest and source.on)
        # These five stand still through a silence, and tell what led up to it.
        self._put(source.since == self._second_since)
        self._put(0.6 * sqrt(source.of_few))
        self._put(0.3 * sqrt(source.of_many))
        self._put(_nearness(source.since - home.since, MINUTE_OR_TWO))
        self._put(_nearness(source.since - home.since, SOME_MINUTES))
        self._put(_nearness(source.since, HOURS))
        self._put(_nearness(source.since, HALF_AN_HOUR))
        if source.since < REACH * SOME_MINUTES:
            self._put(latest * _nearness(source.since, MINUTE_OR_TWO))
            self._put(0.6 * sqrt(source.short_count))
            self._put(0.6 * sqrt(source.long_count))
            self._put_distance(source.since, source.on)

    def _put_future(self, source: Source, home: Source) -> None:
        self._put(source.until == home.until)
        self._put(source.until == home.until and source.since == home.since)
        self._put(_nearness(source.since + source.until, MINUTE_OR_TWO))
        self._put(_nearness(source.since + source.until, SOME_MINUTES))
        self._put(0.5 * sqrt(source.coming_count))
        self._put_distance(source.until, source.on)

    def _put_distance(self, seconds: float, on: bool) -> None:
        """One set of features for a sensor that is on, another for one that is off."""
        self._at += 3 * on
        self._put(_nearness(seconds, MOMENT))
        self._put(_nearness(seconds, MINUTE_OR_TWO))
        self._put(_nearness(seconds, SOME_MINUTES))

    def _put(self, value: float) -> None:
        self.indices[self.count], self.values[self.count] = self._at, value
        self.count += value > 0
        self._at += 1


def _nearness(seconds: float, scale: float) -> float:
    """From 1 down to 0, which it passes at about REACH times the scale."""
    root = 2 * scale / (2 * scale + max(seconds, 0))
    return root * root - 0.02
