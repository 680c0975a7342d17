"""CSV as spreadsheets and people save it: any separator and order of columns, with titles and blank rows."""

import csv
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from streamhmm.errors import UserError
from streamhmm.history.cells import slug
from streamhmm.history.source import Source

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
        try:
            yield from self._reader()
        except csv.Error as error:
            place = self.source.problems.place(self._line_of_bad_quote())
            raise UserError(f"{place}: a quotation mark is out of place or never closed ({error})") from None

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

    def _reader(self) -> Iterator[list[str]]:
        lines = self.source.lines(skip=self.header_line)
        # Unless it is strict, an unclosed quote swallows the rest of the file.
        return csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=True)

    def _line_of_bad_quote(self) -> int:
        last_good = self.header_line
        with suppress(csv.Error):
            for _ in self._reader():
                last_good = self.source.line
        return last_good + 1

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


def _cells(line: str, separator: str) -> list[str]:
    return [
        slug(cell) for row in csv.reader([line], delimiter=separator, skipinitialspace=True) for cell in row
    ]
