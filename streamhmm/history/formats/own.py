"""Our own CSV of events, and of labels or episodes."""

from collections.abc import Iterator
from functools import partial

from streamhmm.history.cells import read_state
from streamhmm.history.formats.format import Format, label_between
from streamhmm.history.formats.table import Table, find_table, read_plain_events
from streamhmm.history.names import ActivityNames
from streamhmm.history.source import Source
from streamhmm.history.spool import Columns, Row
from streamhmm.home import UNKNOWN, Label

_EVENT_COLUMNS = ("time", "timestamp", "datetime", "date_time"), ("sensor",), ("state", "value")
_LABEL_COLUMNS = ("start", "start_time"), ("end", "end_time"), ("activity", "label")


def recognise(source: Source) -> Format | None:
    if table := find_table(source, _EVENT_COLUMNS):
        return Format(events=partial(_events, table))
    if table := find_table(source, _LABEL_COLUMNS):
        return Format(labels=partial(_labels, table))
    return None


def _events(table: Table, source: Source) -> Iterator[Columns]:
    time, sensor, state = table.columns
    read_time, read_sensor = source.times.read, source.sensors.read

    def read_rows(rows: Iterator[list[str]]) -> Iterator[Row]:
        for row in rows:
            try:
                yield read_time(row[time]), read_sensor(row[sensor]), read_state(row[state])
            except (ValueError, IndexError) as error:
                table.reject(row, error)

    return table.in_blocks(partial(read_plain_events, source), read_rows)


def _labels(table: Table, source: Source) -> Iterator[Label]:
    start, end, activity = table.columns
    names = ActivityNames(source.home)
    for row in table.rows():
        try:
            times = source.times.read(row[start]), source.times.read(row[end])
            if "".join(row[len(table.header) :]).strip():
                raise ValueError(f"there are too many columns; put a name with {table.separator!r} in quotes")
            if row[activity].strip().lower() != UNKNOWN:  # which is what no label means
                yield from label_between(source, *times, names.read(row[activity]))
        except (ValueError, IndexError) as error:
            table.reject(row, error)
