"""How much imported history there is, for those who learn from it."""

from typing import NamedTuple

from streamhmm.storage.database import Database


class Imported(NamedTuple):
    searched: int = 0  # the last journal row looked at
    row: int = 0  # the last imported one
    end: float = 0  # and its time
    episodes: int = 0  # up to that time: retraining adds them later

    def has_grown_since(self, earlier: "Imported") -> bool:
        return self.row > earlier.row or self.episodes > earlier.episodes


def imported_so_far(database: Database, known: Imported) -> Imported:
    """Looks only at the rows that are new since `known`."""
    (searched,) = database.execute("SELECT coalesce(max(id), 0) FROM journal").fetchone()
    query = "SELECT id, time FROM journal WHERE id > ? AND received IS NULL ORDER BY id DESC LIMIT 1"
    row, end = database.execute(query, (known.searched,)).fetchone() or (known.row, known.end)
    (episodes,) = database.execute("SELECT count(*) FROM episodes WHERE start <= ?", (end,)).fetchone()
    return Imported(searched, row, end, episodes)
