"""What the user said was going on."""

from bisect import bisect_left, bisect_right
from math import inf

from streamhmm.home import Label
from streamhmm.storage.database import Database


class Labels:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, label: Label) -> int:
        """Store a label over any earlier ones, and return the id that undoes it."""
        query = 'INSERT INTO labels (start, "end", activity) VALUES (?, ?, ?)'
        return self._database.execute(query, label).lastrowid or 0

    def remove(self, label_id: int) -> bool:
        return self._database.execute("DELETE FROM labels WHERE id = ?", (label_id,)).rowcount > 0

    def move_end(self, label_id: int, end: float) -> bool:
        """Say whether the label is still there. It keeps its place under later ones."""
        query = 'UPDATE labels SET "end" = max(?, start + 1) WHERE id = ?'
        return self._database.execute(query, (end, label_id)).rowcount > 0

    def between(self, start: float = -inf, end: float = inf) -> list[Label]:
        """The labels in force over the stretch: cut to it, in order, and not overlapping."""
        query = """SELECT max(start, :start), min("end", :end), activity FROM labels
                   WHERE "end" > :start AND start < :end ORDER BY id"""
        in_force: list[Label] = []
        for row in self._database.execute(query, {"start": start, "end": end}):
            _paint(in_force, Label(*row))
        return in_force


def _paint(labels: list[Label], new: Label) -> None:
    first = bisect_right(labels, new.start, key=lambda label: label.end)
    stop = bisect_left(labels, new.end, key=lambda label: label.start)
    covered = labels[first:stop]
    before = [label._replace(end=new.start) for label in covered[:1] if label.start < new.start]
    after = [label._replace(start=new.end) for label in covered[-1:] if label.end > new.end]
    labels[first:stop] = [*before, new, *after]
