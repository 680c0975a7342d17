"""The CSV that Home Assistant's history panel downloads."""

from collections.abc import Iterator
from functools import lru_cache, partial

from streamhmm.history.formats.entities import entity_state, first_rows_as_levels, is_sensor
from streamhmm.history.formats.format import Format
from streamhmm.history.formats.table import Table, find_table, read_plain_events
from streamhmm.history.problems import quote
from streamhmm.history.source import Source
from streamhmm.history.spool import Columns, Row


def recognise(source: Source) -> Format | None:
    table = find_table(source, [("last_changed",), ("entity_id",), ("state",)])
    return Format(partial(_events, table), refine_events=first_rows_as_levels) if table else None


def _events(table: Table, source: Source) -> Iterator[Columns]:
    time, entity_id, state = table.columns
    is_wanted = lru_cache(maxsize=1024)(partial(is_sensor, source))

    def read_plain(times: list[str], entities: list[str], states: list[str]) -> Columns:
        if not all(map(is_wanted, entities)):
            raise ValueError("some rows have to be left out")
        return read_plain_events(source, times, entities, states)

    def read_rows(rows: Iterator[list[str]]) -> Iterator[Row]:
        for row in rows:
            try:
                when, entity = source.times.read(row[time]), row[entity_id].strip()
                if not entity or is_wanted(entity):
                    yield when, source.sensors.read(entity), entity_state(entity, row[state])
                else:
                    source.note(f"{quote(entity)} is not a binary sensor; left out")
            except (ValueError, IndexError) as error:
                table.reject(row, error)

    return table.in_blocks(read_plain, read_rows)
