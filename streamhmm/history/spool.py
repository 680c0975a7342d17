"""Holds any number of readings on disk, and gives them back in time order."""

import sqlite3
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, count, islice, repeat
from math import inf
from operator import le
from tempfile import SpooledTemporaryFile
from typing import Any

from streamhmm.errors import UserError
from streamhmm.home import Reading, State

Row = tuple[float, str, State]
_Columns = tuple[Iterable[float], Iterable[int], Iterable[int]]

_CHUNK_ROWS = 512  # few enough to stay in the processor's cache
_MAX_BYTES_IN_MEMORY = 1 << 20
_COLUMN_TYPES = "dHH"  # the time, then the sensor and the state as places in a list of words


class Spool:
    """Rows go in and out a column at a time, which keeps the interpreter out of the inner loops."""

    def __init__(self, rows: Iterator[Row]) -> None:
        self._file = SpooledTemporaryFile(_MAX_BYTES_IN_MEMORY)  # noqa: SIM115  (it lives as long as we do)
        self._length = 0
        self._in_order = True
        places: dict[str, int] = defaultdict(count().__next__)
        previous = -inf
        while chunk := list(islice(rows, _CHUNK_ROWS)):
            times, sensors, states = zip(*chunk, strict=True)
            self._in_order = self._in_order and all(map(le, (previous, *times), times))
            previous = times[-1]
            self._length += len(times)
            columns = times, map(places.__getitem__, sensors), map(places.__getitem__, states)
            for code, column in zip(_COLUMN_TYPES, columns, strict=True):
                self._file.write(array(code, column))
        self._words = list(places)

    def __len__(self) -> int:
        return self._length

    def __del__(self) -> None:
        self._file.close()

    def readings(self) -> Iterator[Reading]:
        """Once only. Rows with equal times keep their order."""
        chunks = self._chunks() if self._in_order else self._sorted_chunks()
        word = self._words.__getitem__
        rows = chain.from_iterable(
            zip(times, map(word, sensors), map(word, states), strict=True)
            for times, sensors, states in chunks
        )
        return map(tuple.__new__, repeat(Reading), rows)  # three times as fast as calling Reading

    def _chunks(self) -> Iterator[_Columns]:
        self._file.seek(0)
        for done in range(0, self._length, _CHUNK_ROWS):
            times, sensors, states = (self._column(code, self._length - done) for code in _COLUMN_TYPES)
            yield times, sensors, states

    def _column(self, code: str, remaining: int) -> Iterable[Any]:
        return array(code, self._file.read(min(remaining, _CHUNK_ROWS) * array(code).itemsize))

    def _sorted_chunks(self) -> Iterator[_Columns]:
        try:
            with closing(sqlite3.connect("")) as scratch:  # a private file that vanishes by itself
                scratch.execute("CREATE TABLE rows (time REAL, sensor, state)")
                for columns in self._chunks():
                    scratch.executemany("INSERT INTO rows VALUES (?, ?, ?)", zip(*columns, strict=True))
                cursor = scratch.execute("SELECT * FROM rows ORDER BY time, rowid")
                while chunk := cursor.fetchmany(_CHUNK_ROWS):
                    times, sensors, states = zip(*chunk, strict=True)
                    yield times, sensors, states
        except sqlite3.OperationalError as error:
            raise UserError(f"cannot sort the rows ({error}); point TMPDIR at a folder with room") from None
