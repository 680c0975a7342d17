"""Holds any number of readings on disk, and gives them back in time order."""

import sqlite3
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain, count, islice, repeat
from math import inf
from operator import le
from struct import calcsize, pack
from tempfile import SpooledTemporaryFile
from typing import Any
from weakref import finalize

from streamhmm.errors import UserError
from streamhmm.home import Reading, State

Row = tuple[float, str, State]
Columns = tuple[Sequence[float], Sequence[str], Sequence[State]]

_CHUNK_ROWS = 512  # few enough to stay in the processor's cache
_MAX_BYTES_IN_MEMORY = 1 << 20
_COLUMN_TYPES = "dHB"  # the time, then the sensor and the state as places in their lists
_STATES = list(State)
_STATE_PLACES = {state: place for place, state in enumerate(_STATES)}


def in_columns(rows: Iterator[tuple[Any, ...]]) -> Iterator[Any]:
    while chunk := list(islice(rows, _CHUNK_ROWS)):
        yield tuple(zip(*chunk, strict=True))


class Spool:
    """Rows go in and out a column at a time, which keeps the interpreter out of the inner loops."""

    def __init__(self, chunks: Iterable[Columns]) -> None:
        self._file = SpooledTemporaryFile(_MAX_BYTES_IN_MEMORY)  # noqa: SIM115
        finalize(self, self._file.close)
        self._lengths = array("I")
        self._in_order = True
        places: dict[str, int] = defaultdict(count().__next__)
        previous = -inf
        for times, sensors, states in chunks:
            self._in_order = self._in_order and all(map(le, (previous, *times), times))
            previous = times[-1]
            self._lengths.append(len(times))
            columns = times, map(places.__getitem__, sensors), map(_STATE_PLACES.__getitem__, states)
            for code, column in zip(_COLUMN_TYPES, columns, strict=True):
                self._file.write(pack(f"{len(times)}{code}", *column))
        self._sensors = list(places)

    def __len__(self) -> int:
        return sum(self._lengths)

    def readings(self) -> Iterator[Reading]:
        """Once only. Rows with equal times keep their order."""
        chunks = self._chunks() if self._in_order else self._sorted_chunks()
        sensor_at, state_at = self._sensors.__getitem__, _STATES.__getitem__
        rows = chain.from_iterable(
            zip(times, map(sensor_at, sensors), map(state_at, states), strict=True)
            for times, sensors, states in chunks
        )
        return map(tuple.__new__, repeat(Reading), rows)  # much faster than calling Reading

    def _chunks(self) -> Iterator[list[Sequence[Any]]]:
        self._file.seek(0)
        for length in self._lengths:
            yield [array(code, self._file.read(length * calcsize(code))) for code in _COLUMN_TYPES]

    def _sorted_chunks(self) -> Iterator[list[Sequence[Any]]]:
        try:
            with closing(sqlite3.connect("")) as scratch:  # a private file that vanishes by itself
                scratch.execute("CREATE TABLE rows (time REAL, sensor, state)")
                for columns in self._chunks():
                    scratch.executemany("INSERT INTO rows VALUES (?, ?, ?)", zip(*columns, strict=True))
                yield from in_columns(scratch.execute("SELECT * FROM rows ORDER BY time, rowid"))
        except sqlite3.OperationalError as error:
            raise UserError(f"cannot sort the rows ({error}); point TMPDIR at a folder with room") from None
