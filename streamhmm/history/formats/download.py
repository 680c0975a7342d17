"""The CSV that Home Assistant's history panel downloads."""

from collections.abc import Iterator
from functools import lru_cache, partial

from streamhmm.history.formats.entities import entity_state, first_rows_as_levels, is_sensor
from streamhmm.history.formats.format import Format, row_by_row
from streamhmm.history.formats.table import Table, find_table
from streamhmm.history.problems import quote
from streamhmm.history.source import Source
from streamhmm.history.spool import Row


def recognise(source: Source) -> Format | None:
    table = find_table(source, [("last_changed",), ("entity_id",), ("state",)])
    return Format(row_by_row(partial(_events, table)), refine_events=first_rows_as_levels) if table else None


def _events(table: Table, source: Source) -> Iterator[Row]:
    time, entity_id, state = table.columns
    wanted = lru_cache(maxsize=1024)(partial(is_sensor, source))
    for row in table.rows():
        try:
            entity, when = row[entity_id].strip(), source.times.read(row[time])
            if "." not in entity or wanted(entity):
                yield when, source.sensors.read(entity), entity_state(entity, row[state])
            else:
                source.note(f"{quote(entity)} is not a binary sensor; left out")
        except (ValueError, IndexError) as error:
            table.reject(row, error)
