"""Our own CSV formats."""

import csv
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TextIO
from zoneinfo import ZoneInfo

from streamhmm.history.cells import guard
from streamhmm.home import Episode, Label, Reading, format_time

_guard = lru_cache(maxsize=1024)(guard)


def write_events(stream: TextIO, readings: Iterable[Reading], zone: ZoneInfo) -> None:
    rows = ((format_time(time, zone), _guard(sensor), state) for time, sensor, state in readings)
    _write(stream, ("time", "sensor", "state"), rows)


def write_labels(stream: TextIO, labels: Iterable[Label], zone: ZoneInfo) -> None:
    write_rows(stream, ("start", "end", "activity"), labels, zone)


def write_episodes(stream: TextIO, episodes: Iterable[Episode], zone: ZoneInfo) -> None:
    """An episode that still lasts has an empty end."""
    rows = ((e.start, e.end, e.activity, f"{e.confidence:.2f}", "; ".join(e.reasons)) for e in episodes)
    write_rows(stream, ("start", "end", "activity", "confidence", "reasons"), rows, zone)


def write_rows(
    stream: TextIO, header: Sequence[str], rows: Iterable[Sequence[float | str | None]], zone: ZoneInfo
) -> None:
    """Any table of times and text: every number is written as a time."""

    def cell(value: float | str | None) -> str:
        if value is None:
            return ""
        return _guard(value) if isinstance(value, str) else format_time(value, zone)

    _write(stream, header, (map(cell, row) for row in rows))


def _write(stream: TextIO, header: Sequence[str], rows: Iterable[Iterable[str]]) -> None:
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(header)
    writer.writerows(rows)
