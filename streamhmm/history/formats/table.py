"""CSV as spreadsheets and people save it: any separator and order of columns, with titles and blank rows."""

import csv
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from streamhmm.errors import UserError
from streamhmm.history.cells import read_state, slug
from streamhmm.history.source import Source
from streamhmm.history.spool import Columns, Row, in_columns

_SEPARATORS = ",;\t|"


@dataclass(frozen=True)
class Table:
    source: Source
    separator: str
    header: list[str]
    header_line: int
    columns: list[int]  # where the wanted ones are

    def rows(self) -> Iterator[list[str]]:
        self._check_title()
        return self._split(chain.from_iterable(self.source.blocks(self.header_line)))

    def in_blocks(
        self,
        read_plain: Callable[..., Columns],
        read_rows: Callable[[Iterator[list[str]]], Iterator[Row]],
    ) -> Iterator[Columns]:
        """Offer each block's wanted columns to `read_plain`; if it balks, give the rows to `read_rows`."""
        self._check_title()
        blocks = self.source.blocks(self.header_line)
        for block in blocks:
            text = "".join(block)
            if '"' in text:  # a quoted cell can run on into the next block
                yield from in_columns(read_rows(self._split(chain(block, chain.from_iterable(blocks)))))
                return
            try:
                yield read_plain(*self._plain_columns(text, len(block)))
                self.source.line += len(block)
            except ValueError:
                yield from in_columns(read_rows(self._split(block)))

    def reject(self, row: list[str], error: Exception) -> None:
        """Report a row that could not be read, unless it was never meant as data."""
        text = "".join(row).strip()
        if not text or text.startswith(("#", "```")) or list(map(slug, row)) == self.header:
            return
        if len(row) <= max(self.columns):
            missing = self.header[min(column for column in self.columns if column >= len(row))]
            self.source.reject(
                f"the column {missing!r} is missing; {self.separator!r} separates columns here"
            )
        else:
            self.source.reject(error)

    def _plain_columns(self, text: str, lines: int) -> list[list[str]]:
        cells = text.removesuffix("\n").replace("\n", self.separator).split(self.separator)
        width, rest = divmod(len(cells), lines)
        if rest or width <= max(self.columns):
            raise ValueError("the rows differ in length")
        return [cells[column::width] for column in self.columns]

    def _split(self, lines: Iterable[str]) -> Iterator[list[str]]:
        source = self.source
        last_good = source.line
        try:
            # Unless it is strict, an unclosed quote swallows the rest of the file.
            for row in csv.reader(
                source.counted(lines), delimiter=self.separator, skipinitialspace=True, strict=True
            ):
                last_good = source.line
                yield row
        except csv.Error as error:
            place = source.problems.place(last_good + 1)
            raise UserError(f"{place}: a quotation mark is out of place or never closed ({error})") from None

    def _check_title(self) -> None:
        """Sorting in a spreadsheet can move the header below its rows, which must not pass for a title."""
        for number, line in enumerate(self.source.head[: self.header_line - 1], 1):
            cells = _cells(line, self.separator)
            wanted = [cells[column] for column in self.columns if column < len(cells) and cells[column]]
            if len(wanted) == len(self.columns) and wanted[0][0].isdigit():
                self.source.problems.reject(number, "this row stands above the header")


def find_table(source: Source, wanted: Sequence[Sequence[str]]) -> Table | None:
    """Look for a header that has each wanted column under one of its names. The first is a time."""
    for number, line in enumerate(source.head, 1):
        for separator in _SEPARATORS:
            header = _cells(line, separator)
            places = [[header.index(name) for name in names if name in header] for names in wanted]
            if all(places):
                return Table(source, separator, header, number, [found[0] for found in places])
    return None


def read_plain_events(source: Source, times: list[str], sensors: list[str], states: list[str]) -> Columns:
    return (
        source.times.read_plain(times),
        list(map(source.sensors.read, sensors)),
        list(map(read_state, states)),
    )


def _cells(line: str, separator: str) -> list[str]:
    return [
        slug(cell) for row in csv.reader([line], delimiter=separator, skipinitialspace=True) for cell in row
    ]
