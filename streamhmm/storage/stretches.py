"""Keeps the time around imported history from passing for a quiet home.

Seams are journal rows of our own making: just after an imported stretch every sensor becomes unavailable,
and just before one its sensors are off, as they are at the top of a file. They move when a stretch grows.
"""

import json
from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from streamhmm.home import HOUR, Home
from streamhmm.storage.coverage import Coverage
from streamhmm.storage.database import Database

JOIN_WITHIN = 12 * HOUR  # files of one day each lie a night's sleep apart
IS_SEAM = "(received IS NULL AND receipt IS NOT NULL)"  # no other imported row has a receipt
_MARGIN = 0.001

_Seam = tuple[float, str, int | None]  # the journal's time, sensor and value


class Stretch(NamedTuple):
    start: float
    end: float
    sensors: frozenset[str]


class Stretches:
    def __init__(self, database: Database, home: Home, coverage: Coverage) -> None:
        self._database = database
        self._home = home
        self._coverage = coverage
        coverage.read_until(max((stretch.end + _MARGIN for stretch in self._all()), default=-inf))

    def add(self, new: Stretch) -> None:
        """Call it in the transaction that adds the rows."""
        self._coverage.read_until(new.end + _MARGIN)
        before = self._all()
        near = [s for s in before if s.start - JOIN_WITHIN <= new.end and new.start <= s.end + JOIN_WITHIN]
        starts, ends, sensors = zip(new, *near, strict=True)
        joined = Stretch(min(starts), max(ends), frozenset().union(*sensors))
        self._database.executemany("DELETE FROM imported WHERE start = ?", [(s.start,) for s in near])
        self._database.execute(
            "INSERT OR REPLACE INTO imported VALUES (?, ?, ?)",
            (joined.start, joined.end, json.dumps(sorted(joined.sensors))),
        )
        self._move_seams(before)

    def _all(self) -> list[Stretch]:
        # Old rows may have been purged, and then their seams must not come back.
        query = 'SELECT * FROM imported WHERE "end" >= (SELECT min(time) FROM journal) ORDER BY start'
        names = self._home.current_names
        return [
            Stretch(start, end, frozenset(names.get(name, name) for name in json.loads(sensors)))
            for start, end, sensors in self._database.execute(query)
        ]

    def _move_seams(self, before: list[Stretch]) -> None:
        query = f"SELECT id, time, sensor, value FROM journal WHERE time IN (?, ?) AND {IS_SEAM}"
        present: dict[_Seam, int] = {
            (time, sensor, value): row_id
            for stretch in before
            for row_id, time, sensor, value in self._database.execute(
                query, (stretch.start - _MARGIN, stretch.end + _MARGIN)
            )
        }
        wanted = dict.fromkeys(seam for stretch in self._all() for seam in self._seams(stretch))
        # Inserting first keeps SQLite from using an id again, which the daemon counts on.
        self._database.executemany(
            "INSERT INTO journal (time, sensor, value, receipt) VALUES (?, ?, ?, 0)",
            [seam for seam in wanted if seam not in present],
        )
        self._database.executemany(
            "DELETE FROM journal WHERE id = ?", [(present[seam],) for seam in present if seam not in wanted]
        )

    def _seams(self, stretch: Stretch) -> Iterator[_Seam]:
        opening, closing = stretch.start - _MARGIN, stretch.end + _MARGIN
        if self._database.execute("SELECT 1 FROM journal WHERE time < ?", (opening,)).fetchone():
            for sensor in sorted(stretch.sensors):
                if not self._coverage.covers(sensor, opening):
                    yield opening, sensor, 0
        for sensor in sorted(stretch.sensors.union(self._home.sensors)):
            if not self._coverage.covers(sensor, closing):
                yield closing, sensor, None


def end_of_record(database: Database) -> float:
    """The time of the seam that closes the journal, if one does: with nothing after it, it is no outage."""
    last = database.execute(f"SELECT time, {IS_SEAM} FROM journal ORDER BY time DESC LIMIT 1").fetchone()
    return float(last[0]) if last and last[1] else inf
