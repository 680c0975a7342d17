"""Our own CSV of events, and of labels or episodes."""

from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import partial
from operator import itemgetter

from streamhmm.history.cells import read_state
from streamhmm.history.formats.format import Format, label_between
from streamhmm.history.formats.table import Table, find_table, read_plain_events
from streamhmm.history.names import ActivityNames
from streamhmm.history.source import Source
from streamhmm.history.spellings import is_clock
from streamhmm.history.spool import Columns, Row
from streamhmm.home import HOUR, UNKNOWN, Label, local_date

_EVENT_COLUMNS = ("time", "timestamp", "datetime", "date_time"), ("sensor",), ("state", "value")
_LABEL_COLUMNS = ("start", "start_time", "from"), ("end", "end_time", "to"), ("activity", "label")
# Swapped times, and 12:30 to 1:15 without its pm, both come to more than this.
_LONGEST_UNDATED_NIGHT = 12 * HOUR


def recognise(source: Source) -> Format | None:
    if table := find_table(source, _EVENT_COLUMNS):
        return Format(events=partial(_events, table))
    if table := find_table(source, _LABEL_COLUMNS):
        return Format(labels=partial(_labels, table))
    return None


def _events(table: Table, source: Source) -> Iterator[Columns]:
    time, sensor, state = table.columns
    time_in = _dated(table, time, "date", "day")
    read_time, read_sensor = source.times.read, source.sensors.read

    def read_rows(rows: Iterator[list[str]]) -> Iterator[Row]:
        for row in rows:
            try:
                yield read_time(time_in(row)), read_sensor(row[sensor]), read_state(row[state])
            except (ValueError, IndexError) as error:
                table.reject(row, error)

    return table.in_blocks(partial(read_plain_events, source), read_rows)


def _labels(table: Table, source: Source) -> Iterator[Label]:
    start, end, activity = table.columns
    start_in, end_in = _dated(table, start, "start_date", "date", "day"), _dated(table, end, "end_date")
    names = ActivityNames(source.home)
    for row in table.rows():
        try:
            first = source.times.read(start_in(row))
            last = _read_end(source, first, end_in(row))
            if "".join(row[len(table.header) :]).strip():
                raise ValueError(f"there are too many columns; put a name with {table.separator!r} in quotes")
            if row[activity].strip().lower() != UNKNOWN:  # which is what no label means
                yield from label_between(source, first, last, names.read(row[activity]))
        except (ValueError, IndexError) as error:
            table.reject(row, error)


def _dated(table: Table, column: int, *date_names: str) -> Callable[[list[str]], str]:
    """Gives a row's time, joined with its date if that has a column of its own."""
    date = next((table.header.index(name) for name in date_names if name in table.header), None)
    if date is None:
        return itemgetter(column)

    def joined(row: list[str]) -> str:
        time = row[column]
        return f"{row[date].strip()} {time.strip()}".lstrip() if date < len(row) and is_clock(time) else time

    return joined


def _read_end(source: Source, start: float, text: str) -> float:
    """A time of day alone is the first such time after the start."""
    if not is_clock(text):
        return source.times.read(text)
    day, clock = local_date(start, source.home.zone), text.strip()
    if (end := source.times.read(f"{day} {clock}")) >= start:
        return end
    if (end := source.times.read(f"{day + timedelta(1)} {clock}")) - start > _LONGEST_UNDATED_NIGHT:
        raise ValueError(f"this ends before it starts; if {clock} is on the next day, give it its date")
    return end
