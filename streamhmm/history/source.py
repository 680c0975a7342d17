"""One file being read, with everything that the formats share."""

import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import TextIO

from streamhmm.errors import UserError
from streamhmm.history.dates import DateReader
from streamhmm.history.names import SensorNames
from streamhmm.history.options import ReadOptions
from streamhmm.history.problems import Problems
from streamhmm.history.times import TimeReader
from streamhmm.home import Home

HEAD_LINES = 100  # a header has to be among these
_HEAD_CHARACTERS = 100_000
_SIGNATURE_BYTES = 16
_BLOCK_CHARACTERS = 16_384


class Source:
    def __init__(self, name: str, path: Path, home: Home, options: ReadOptions) -> None:
        self.name = name
        self.path = path
        self.home = home
        self.problems = Problems(name, skip_bad_rows=options.skip_bad_rows)
        self.sensors = SensorNames(name, home)
        self.line = 0  # the number of the one being read
        with path.open("rb") as file:
            self.signature = file.read(_SIGNATURE_BYTES)
        self._options = options
        self._skipped = 0
        dates = DateReader(options.date_order, self._lines_again)
        self.times = TimeReader(home.zone, dates, options.latest, self.note)

    @cached_property
    def head(self) -> list[str]:
        with self._open() as stream:
            return stream.read(_HEAD_CHARACTERS).split("\n")[:HEAD_LINES]

    def blocks(self, skip: int = 0) -> Iterator[list[str]]:
        """The lines after the first `skip`, some hundreds at a time. Whoever reads them moves `line` on."""
        self.line = self._skipped = skip
        return self._blocks(skip)

    def counted(self, lines: Iterable[str]) -> Iterator[str]:
        for line in lines:
            self.line += 1
            yield line

    def lines(self, skip: int = 0) -> Iterator[str]:
        return self.counted(chain.from_iterable(self.blocks(skip)))

    def reject(self, cause: object) -> None:
        self.problems.reject(self.line, cause)

    def note(self, remark: str) -> None:
        self.problems.note(self.line, remark)

    def _blocks(self, skip: int) -> Iterator[list[str]]:
        size = self.path.stat().st_size
        with self._open() as stream, self._options.progress(f"Reading {self.name}", size) as show:
            for _ in range(skip):
                stream.readline()
            while block := stream.readlines(_BLOCK_CHARACTERS):
                show(stream.buffer.tell())
                yield block

    def _lines_again(self) -> Iterator[str]:
        with self._open() as stream:
            yield from islice(stream, self._skipped, None)

    @contextmanager
    def _open(self) -> Iterator[TextIO]:
        encoding = self._options.encoding
        try:
            with self.path.open(encoding=encoding) as stream:
                yield stream
        except UnicodeError:
            raise UserError(
                f"{self.name}: this is not {encoding.removesuffix('-sig').upper()} text. Save it as "
                "'CSV UTF-8', or name its encoding, such as --encoding cp1252 or --encoding utf-16"
            ) from None


@contextmanager
def open_source(path: Path, home: Home, options: ReadOptions) -> Iterator[Source]:
    """`-` is standard input. A pipe is copied aside, because a file is read more than once."""
    is_stdin = str(path) == "-"
    if not is_stdin and path.is_file():
        yield Source(str(path), path, home, options)
        return
    with nullcontext(sys.stdin.buffer) if is_stdin else path.open("rb") as pipe, NamedTemporaryFile() as copy:
        shutil.copyfileobj(pipe, copy)
        copy.flush()
        yield Source("standard input" if is_stdin else str(path), Path(copy.name), home, options)
