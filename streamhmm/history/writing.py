"""Our own CSV formats."""

import csv
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from io import TextIOWrapper
from typing import TextIO
from zoneinfo import ZoneInfo

from streamhmm.history.cells import guard
from streamhmm.home import MINUTE, Episode, Label, Reading

_SECONDS = [f"{count:02}" for count in range(60)]
_FRACTIONS = [f".{count:03}" if count else "" for count in range(1000)]
_guard = lru_cache(maxsize=1024)(guard)


def write_events(stream: TextIO, readings: Iterable[Reading], zone: ZoneInfo) -> None:
    rows = ((_time(time, zone), _guard(sensor), state) for time, sensor, state in readings)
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
        return _guard(value) if isinstance(value, str) else _time(value, zone)

    _write(stream, header, (map(cell, row) for row in rows))


def _time(time: float, zone: ZoneInfo) -> str:
    """As format_time, but most of the work is shared by the rows of one minute."""
    minute, milliseconds = divmod(round(time * 1000), 60_000)
    clock, offset = _minute(minute, zone)
    return f"{clock}{_SECONDS[milliseconds // 1000]}{_FRACTIONS[milliseconds % 1000]}{offset}"


@lru_cache(maxsize=2)
def _minute(minute: int, zone: ZoneInfo) -> tuple[str, str]:
    text = datetime.fromtimestamp(minute * MINUTE, zone).isoformat()
    return text[:17], text[19:]


def _write(stream: TextIO, header: Sequence[str], rows: Iterable[Iterable[str]]) -> None:
    if isinstance(stream, TextIOWrapper):
        # As we read it, whatever the locale; and not a row at a time, whatever PYTHONUNBUFFERED.
        stream.reconfigure(encoding="utf-8", write_through=False)
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(header)
    writer.writerows(rows)
    stream.flush()
