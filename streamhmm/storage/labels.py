"""What the user said was going on."""

from math import inf

from streamhmm.errors import UserError
from streamhmm.home import Label
from streamhmm.home.overlaps import painted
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

    def undo(self, label_id: int | None = None) -> tuple[int, Label]:
        """Remove that label, or the last one given, and return it. What it covered is in force again."""
        query = "SELECT * FROM labels WHERE id = coalesce(?, (SELECT max(id) FROM labels))"
        # As text, because no number that a user types is too large for that.
        if not (row := self._database.execute(query, (label_id and str(label_id),)).fetchone()):
            raise UserError(
                "there is no label to undo" if label_id is None else f"there is no label {label_id}"
            )
        self.remove(row[0])
        return row[0], Label(*row[1:])

    def latest(self, count: int) -> dict[int, Label]:
        """The last ones given, by id and newest first, each as it was given."""
        rows = self._database.execute("SELECT * FROM labels ORDER BY id DESC LIMIT ?", (count,))
        return {label_id: Label(*label) for label_id, *label in rows}

    def activities(self) -> list[str]:
        return [name for (name,) in self._database.execute("SELECT DISTINCT activity FROM labels ORDER BY 1")]

    def between(self, start: float = -inf, end: float = inf) -> list[Label]:
        """The labels in force over the stretch: cut to it, in order, and not overlapping."""
        query = """SELECT max(start, :start), min("end", :end), activity FROM labels
                   WHERE "end" > :start AND start < :end ORDER BY id"""
        return painted(map(Label._make, self._database.execute(query, {"start": start, "end": end})))
