"""Home Assistant's recorder database, home-assistant_v2.db, which may be in use and is never written to."""

import json
import logging
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from streamhmm.errors import UserError
from streamhmm.history.formats.entities import entity_state, first_rows_as_levels, is_sensor
from streamhmm.history.formats.format import Format, row_by_row
from streamhmm.history.problems import quote
from streamhmm.history.source import Source
from streamhmm.history.spool import Row
from streamhmm.home import State

log = logging.getLogger(__name__)

_SQLITE_MAGIC = b"SQLite format 3\0"
# last_changed_ts is NULL for a change of state, and earlier where only attributes changed.
_CHANGES = """SELECT last_updated_ts, metadata_id, state FROM states
              WHERE metadata_id IN (SELECT value FROM json_each(?))
                AND coalesce(last_changed_ts, last_updated_ts) = last_updated_ts
              ORDER BY last_updated_ts, state_id"""
_ENDED_RUNS = """SELECT "end", closed_incorrect FROM recorder_runs
                 WHERE "end" IS NOT NULL AND start < (SELECT max(start) FROM recorder_runs)"""


def recognise(source: Source) -> Format | None:
    is_database = source.signature.startswith(_SQLITE_MAGIC)
    return Format(row_by_row(_events), refine_events=first_rows_as_levels) if is_database else None


def _events(source: Source) -> Iterator[Row]:
    try:
        with closing(_connect(source.path.resolve())) as database:
            yield from _with_outages(_changes(source, database), _stops(database))
    except (sqlite3.DatabaseError, ValueError) as error:
        raise UserError(
            f"{source.name}: this cannot be read as the recorder database of Home Assistant 2023.4 or later "
            f"({error})"
        ) from None


def _connect(path: Path) -> sqlite3.Connection:
    # With no write-ahead log nobody has it open, and `immutable` spares the folder SQLite's own files.
    in_use = path.with_name(f"{path.name}-wal").exists()
    return sqlite3.connect(f"{path.as_uri()}?mode=ro&immutable={int(not in_use)}", uri=True)


def _changes(source: Source, database: sqlite3.Connection) -> Iterator[Row]:
    entities = _entities(source, database)
    left_out: Counter[tuple[str, str]] = Counter()
    for time, key, state in database.execute(_CHANGES, [json.dumps(list(entities))]):
        entity, sensor = entities[key]
        try:
            if source.times.is_possible(float(time)):
                yield float(time), sensor, entity_state(entity, state)
            else:
                left_out[entity, "dated before 1970 or in the future"] += 1
        except ValueError:
            left_out[entity, "neither on nor off"] += 1
    for (entity, fault), count in left_out.items():
        log.warning("%s: %d states of %s are %s; left out", source.name, count, quote(entity), fault)


def _entities(source: Source, database: sqlite3.Connection) -> dict[int, tuple[str, str]]:
    """The recorder holds a whole house, so a configuration that has sensors chooses among them."""
    query = "SELECT metadata_id, entity_id FROM states_meta WHERE entity_id IS NOT NULL"
    named = {
        key: (entity, source.sensors.read(entity))
        for key, entity in database.execute(query)
        if is_sensor(source, entity)
    }
    chosen = source.home.sensors
    return {key: (entity, name) for key, (entity, name) in named.items() if name in chosen or not chosen}


def _stops(database: sqlite3.Connection) -> list[float]:
    """When recording stopped, other than for the last time. The latest comes first."""
    stops = []
    for end, crashed in database.execute(_ENDED_RUNS).fetchall():
        stop = datetime.fromisoformat(end).replace(tzinfo=UTC).timestamp()
        if crashed:  # then its end was only filled in at the next start
            query = "SELECT max(last_updated_ts) FROM states WHERE last_updated_ts < ?"
            stop = database.execute(query, [stop]).fetchone()[0] or stop
        stops.append(stop)
    return sorted(stops, reverse=True)


def _with_outages(changes: Iterator[Row], stops: list[float]) -> Iterator[Row]:
    """Each start records every entity's state afresh, which ends its outage."""
    sensors: dict[str, None] = {}
    for time, sensor, state in changes:
        while stops and stops[-1] < time:
            stop = stops.pop()
            yield from ((stop, each, State.UNAVAILABLE) for each in sensors)
        sensors[sensor] = None
        yield time, sensor, state
