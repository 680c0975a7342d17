"""Everything the sensors have said."""

from collections.abc import Iterable, Iterator
from math import inf
from typing import NamedTuple

from streamhmm.home import Home, Reading, State
from streamhmm.storage.database import Database

_STATES = {None: State.UNAVAILABLE, 0: State.OFF, 1: State.ON}
_READING = "time, sensor, value != inverted"
_MAX_LOOK_BACK_ROWS = 100_000  # weeks of a busy home; a sensor quiet for longer counts as off


class Entry(NamedTuple):
    """A row as the daemon writes it. The schema describes the columns."""

    time: float
    sensor: str
    value: bool | None
    inverted: bool
    received: float
    receipt: int | None = None

    @property
    def reading(self) -> Reading:
        return Reading(
            self.time, self.sensor, _STATES[None if self.value is None else self.value != self.inverted]
        )


class Journal:
    """Readings come out under each sensor's current name; a removed sensor keeps its last one."""

    def __init__(self, database: Database, home: Home) -> None:
        self._database = database
        self._names = home.current_names

    def append(self, entries: Iterable[Entry]) -> None:
        self._database.executemany(
            """INSERT INTO journal (time, sensor, value, inverted, received, receipt)
               VALUES (?, ?, ?, ?, ?, ?)""",
            entries,
        )

    def readings(self, start: float = -inf, end: float = inf) -> Iterator[Reading]:
        """The rows from `start` until just before `end`, repeats included, streamed in order."""
        query = f"SELECT {_READING} FROM journal WHERE time >= ? AND time < ? ORDER BY time, id"
        for time, sensor, on in self._database.execute(query, (start, end)):
            yield Reading(time, self._names.get(sensor, sensor), _STATES[on])

    def states_before(self, time: float) -> dict[str, State]:
        """The last earlier state of each configured sensor that has one."""
        # Walking back stops at the sensor that has been quiet longest, so no second index is needed.
        query = """SELECT sensor, value != inverted FROM journal WHERE time < ?
                   ORDER BY time DESC, id DESC LIMIT ?"""
        wanted = len(set(self._names.values()))
        states: dict[str, State] = {}
        for sensor, on in self._database.execute(query, (time, _MAX_LOOK_BACK_ROWS)):
            if sensor in self._names:
                states.setdefault(self._names[sensor], _STATES[on])
                if len(states) == wanted:
                    break
        return states

    def window(self, start: float, end: float = inf) -> Iterator[Reading]:
        """`readings`, opened by rows that set each sensor's level without being events."""
        for sensor, state in self.states_before(start).items():
            yield Reading(start, sensor, State.UNAVAILABLE)
            yield Reading(start, sensor, state)
        yield from self.readings(start, end)

    def span(self) -> tuple[float, float] | None:
        """The times of the first and last rows."""
        query = "SELECT (SELECT min(time) FROM journal), (SELECT max(time) FROM journal)"
        first, last = self._database.execute(query).fetchone()
        return None if first is None else (first, last)

    def last_id(self) -> int:
        return self._database.execute("SELECT max(id) FROM journal").fetchone()[0] or 0

    def entries_after(self, row_id: int) -> list[Entry]:
        """What the daemon itself wrote after that row, in the order it wrote it."""
        query = """SELECT time, sensor, value, inverted, received, receipt FROM journal
                   WHERE id > ? AND received IS NOT NULL ORDER BY id"""
        return [
            Entry(time, self._names.get(sensor, sensor), None if value is None else bool(value), *rest)
            for time, sensor, value, *rest in self._database.execute(query, (row_id,))
        ]

    def latest_receipts(self, rows: int) -> set[int]:
        query = "SELECT receipt FROM journal WHERE received IS NOT NULL ORDER BY id DESC LIMIT ?"
        return {receipt for (receipt,) in self._database.execute(query, (rows,)) if receipt is not None}
