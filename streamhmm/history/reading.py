"""Tells a file's format from its content, and reads it. All of it is checked before any of it is given."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from streamhmm.errors import UserError
from streamhmm.history.dates import AmbiguousDateError
from streamhmm.history.formats import casas, download, own, recorder, uci
from streamhmm.history.formats.format import Format
from streamhmm.history.options import DEFAULTS, ReadOptions
from streamhmm.history.problems import quote
from streamhmm.history.source import Source, open_source
from streamhmm.history.spool import Spool
from streamhmm.home import Home, Label, Reading
from streamhmm.home.overlaps import without_overlaps

_RECOGNISERS = (recorder.recognise, uci.recognise, download.recognise, own.recognise, casas.recognise)
_PACKED = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")  # xlsx, ods or zip; xls; gzip


class History(NamedTuple):
    """All that one file holds."""

    readings: Iterator[Reading]
    rows: int  # of events
    labels: list[Label]


def read_events(path: Path, home: Home, options: ReadOptions = DEFAULTS) -> Iterator[Reading]:
    """The file's readings in time order, under the sensors' current names."""
    with _opened(path, home, options) as (source, found):
        if not found.events:
            raise UserError(f"{source.name}: this file holds labels, but events are needed here")
        return _events(source, found)[0]


def read_labels(path: Path, home: Home, options: ReadOptions = DEFAULTS) -> list[Label]:
    """The file's labels, in order and not overlapping."""
    with _opened(path, home, options) as (source, found):
        if not found.labels:
            raise UserError(f"{source.name}: this file holds events, but labels are needed here")
        return _labels(source, found)


def read_history(path: Path, home: Home, options: ReadOptions = DEFAULTS) -> History:
    with _opened(path, home, options) as (source, found):
        return History(*_events(source, found), _labels(source, found))


def _events(source: Source, found: Format) -> tuple[Iterator[Reading], int]:
    spool = Spool(found.events(source) if found.events else ())
    source.problems.report(any_good=len(spool) > 0)
    source.sensors.report()
    return found.refine_events(spool.readings()), len(spool)


def _labels(source: Source, found: Format) -> list[Label]:
    labels = list(found.labels(source)) if found.labels else []
    source.problems.report(any_good=bool(labels or found.events))
    return found.refine_labels(without_overlaps(labels))


@contextmanager
def _opened(path: Path, home: Home, options: ReadOptions) -> Iterator[tuple[Source, Format]]:
    with open_source(path, home, options) as source:
        found = _recognise(source)
        source.problems.skip_bad_rows |= found.published
        try:
            yield source, found
        except AmbiguousDateError as error:
            raise UserError(f"{source.problems.place(source.line)}: {error}") from None


def _recognise(source: Source) -> Format:
    if source.signature.startswith(_PACKED):
        raise UserError(
            f"{source.name}: this is a workbook or an archive. Save it as 'CSV UTF-8', or unpack it"
        )
    for recognise in _RECOGNISERS:
        if found := recognise(source):
            return found
    if not (first := next(filter(str.strip, source.head), None)):
        raise UserError(f"{source.name}: the file is empty")
    raise UserError(
        f"{source.name}: no header names the columns time,sensor,state (for events) or start,end,activity "
        f"(for labels), and this is no Home Assistant, UCI or CASAS file. It begins with {quote(first)}"
    )
