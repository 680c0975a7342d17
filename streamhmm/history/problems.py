"""Tells the user of every row that was not read as it stands."""

import logging
from collections import Counter

from streamhmm.errors import UserError

log = logging.getLogger(__name__)

MAX_SHOWN = 20
MAX_BAD_ROWS = 1000  # a file that is this wrong is refused without reading on


def quote(text: str) -> str:
    """A piece of a file, made short and safe for a terminal."""
    return repr(text if len(text) <= 60 else f"{text[:60]}...")


class Problems:
    def __init__(self, name: str, *, skip_bad_rows: bool) -> None:
        self.skip_bad_rows = skip_bad_rows
        self._name = name
        self._bad_rows: list[str] = []
        self._bad_count = 0
        self._notes: Counter[str] = Counter()
        self._first_lines: dict[str, int] = {}

    def place(self, line: int) -> str:
        return f"{self._name}, line {line}"

    def reject(self, line: int, cause: object) -> None:
        self._bad_count += 1
        if self._bad_count <= MAX_BAD_ROWS:
            self._bad_rows.append(f"{self.place(line)}: {cause}")
        elif not self.skip_bad_rows:
            raise self._refusal(f"more than {MAX_BAD_ROWS:,}")

    def note(self, line: int, remark: str) -> None:
        """A remark that many rows may share is made once."""
        self._notes[remark] += 1
        self._first_lines.setdefault(remark, line)

    def report(self, *, any_good: bool) -> None:
        """Refuse the file, or warn of all that has come up since the last report."""
        if self._bad_count and not (self.skip_bad_rows and any_good):
            raise self._refusal(f"{self._bad_count:,}", can_skip=any_good)
        for bad_row in self._bad_rows:
            log.warning("%s; left out", bad_row)
        if self._bad_count > MAX_BAD_ROWS:
            log.warning("%s: %d more bad rows were left out", self._name, self._bad_count - MAX_BAD_ROWS)
        for remark, count in self._notes.items():
            others = f" and {count - 1:,} more" if count > 1 else ""
            log.warning("%s%s: %s", self.place(self._first_lines[remark]), others, remark)
        self._bad_rows, self._bad_count, self._notes, self._first_lines = [], 0, Counter(), {}

    def _refusal(self, count: str, *, can_skip: bool = True) -> UserError:
        shown = f" (the first {MAX_SHOWN} are shown)" if self._bad_count > MAX_SHOWN else ""
        rows, them = ("row", "it") if self._bad_count == 1 else ("rows", "them")
        advice = f" Correct {them}, or give --skip-bad-rows to leave {them} out." if can_skip else ""
        summary = f"{count} {rows} cannot be right{shown}, so the file was not used.{advice}"
        return UserError("\n".join([*self._bad_rows[:MAX_SHOWN], summary]))
