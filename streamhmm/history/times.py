"""Turns the times in one file into instants, through the changes of daylight saving."""

import re
from bisect import bisect_left
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cache, lru_cache
from itertools import repeat
from math import floor, inf
from operator import sub
from zoneinfo import ZoneInfo

from streamhmm.history.dates import DateReader
from streamhmm.history.problems import quote
from streamhmm.history.spellings import is_clock, parse_spelling
from streamhmm.home import DAY

_EPOCH = datetime.fromisoformat("1970-01-01")
_END = 4_102_444_800  # the year 2100
_OFFSET = re.compile(r"(Z|[+-]\d\d(:?\d\d)?)$")
_from_iso = datetime.fromisoformat


class TimeReader:
    """Give it the times in the file's order, which is all that tells the two passes of a repeated hour."""

    def __init__(self, zone: ZoneInfo, dates: DateReader, latest: float, note: Callable[[str], None]) -> None:
        self._zone = zone
        self._midnight = lru_cache(maxsize=4096)(dates.midnight)
        self._latest = min(latest, _END)
        self._note = note
        self._steady_offset = cache(self._find_steady_offset)
        self._previous = -inf

    def read(self, text: str) -> float:
        """Raises ValueError, with a message for the user."""
        try:
            # Without its dashes, ISO 8601 can be mistaken for a count of milliseconds.
            moment = _from_iso(text) if text[4:5] == "-" else self._respell(text)
        except ValueError:
            moment = self._respell(text)
        time = moment.timestamp() if moment.tzinfo else self._from_wall_clock(moment)
        if not self.is_possible(time):
            raise ValueError(f"the time {quote(text)} is {'before 1970' if time < 0 else 'in the future'}")
        self._previous = time
        return time

    def is_possible(self, time: float) -> bool:
        return 0 <= time <= self._latest

    def read_plain(self, texts: list[str]) -> list[float]:
        """As `read`, and far faster, but raises ValueError unless all are ISO 8601 and unremarkable."""
        # An offset that all share is taken off first, as times with one are far slower to subtract.
        first = _from_iso(texts[0])
        suffix = found[0] if first.tzinfo and (found := _OFFSET.search(texts[0])) else ""
        if texts[0][4] != "-" or not all(map(str.endswith, texts, repeat(suffix))):
            raise ValueError("they are not all alike")
        moments = map(_from_iso, map(str.removesuffix, texts, repeat(suffix)))
        try:
            walls = list(map(timedelta.total_seconds, map(sub, moments, repeat(_EPOCH))))
        except TypeError:
            raise ValueError("some have an offset of their own") from None
        earliest, latest = min(walls), max(walls)
        if earliest < DAY or latest > self._latest - DAY:
            raise ValueError("they may not be times at all")
        if (given := first.utcoffset()) is None:
            days = range(int(earliest // DAY), int(latest // DAY) + 1)
            offsets = set(map(self._steady_offset, days)) if len(days) <= len(texts) else {None}
            if (offset := offsets.pop()) is None or offsets:
                raise ValueError("the clocks may change")
        else:
            offset = given.total_seconds()
        times = list(map(sub, walls, repeat(offset)))
        self._previous = times[-1]
        return times

    def _respell(self, text: str) -> datetime:
        try:
            return parse_spelling(text, self._midnight)
        except (ValueError, OverflowError):
            if is_clock(text):
                raise ValueError(
                    f"{quote(text)} has no date, in its own cell or in a column 'date'"
                ) from None
            raise ValueError(f"{quote(text)} is not a date and time, such as 2026-03-04 07:15:02") from None

    def _from_wall_clock(self, moment: datetime) -> float:
        wall = (moment - _EPOCH).total_seconds()
        offset = self._steady_offset(int(wall // DAY))
        return self._on_day_of_change(moment) if offset is None else wall - offset

    def _find_steady_offset(self, day: int) -> float | None:
        """The offset from UTC on a day, counted from 1970; None if it changes around then."""
        if not 0 <= day * DAY <= _END:
            return 0  # refused anyway
        before, after = (self._zone.utcoffset(_EPOCH + timedelta(days=day + shift)) for shift in (-1, 2))
        return before.total_seconds() if before is not None and before == after else None

    def _on_day_of_change(self, moment: datetime) -> float:
        first, second = (moment.replace(tzinfo=self._zone, fold=fold).timestamp() for fold in (0, 1))
        if first < second:
            self._note(
                f"the clocks in {self._zone} went back, so this time came twice; the order of the rows "
                "decided which is meant. An offset such as +01:00 would leave no doubt"
            )
            return second if first < self._previous <= second else first
        if first > second:
            self._note(
                f"the clocks in {self._zone} skipped this time, so it counts as the moment they went "
                "forward. Is the file in another time zone?"
            )
            return self._change_between(floor(second), floor(first))
        return first

    def _change_between(self, start: int, end: int) -> float:
        def offset(time: int) -> timedelta | None:
            return datetime.fromtimestamp(time, self._zone).utcoffset()

        return float(start + bisect_left(range(start, end), True, key=lambda t: offset(t) != offset(start)))
