"""What a format supplies."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from streamhmm.history.source import Source
from streamhmm.history.spool import Columns, Row, in_columns
from streamhmm.home import Label, Reading


class Format(NamedTuple):
    # In the file's order.
    events: Callable[[Source], Iterator[Columns]] | None = None
    labels: Callable[[Source], Iterator[Label]] | None = None
    # Applied once they are in time order.
    refine_events: Callable[[Iterator[Reading]], Iterator[Reading]] = iter
    refine_labels: Callable[[list[Label]], list[Label]] = list
    # Bad rows in a published data set are not the user's to correct, so they only draw warnings.
    published: bool = False


def row_by_row(events: Callable[[Source], Iterator[Row]]) -> Callable[[Source], Iterator[Columns]]:
    return lambda source: in_columns(events(source))


def label_between(source: Source, start: float, end: float, activity: str) -> Iterator[Label]:
    """The label, unless it is empty. Raises ValueError if it runs backwards."""
    if end < start:
        raise ValueError(f"this {activity!r} ends before it starts")
    if end == start:
        source.note("a label that ends as it starts covers no time; left out")
    else:
        yield Label(start, end, activity)
