"""Episodes as they were published."""

import json
from collections.abc import Iterator
from math import inf

from streamhmm.home import Episode, Label
from streamhmm.storage.database import Database

_OVERLAPPING = """FROM episodes
    WHERE start >= coalesce((SELECT max(start) FROM episodes WHERE start <= :start), :start)
      AND start < :end AND ("end" IS NULL OR "end" > :start) ORDER BY start"""


class Episodes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def record(self, episode: Episode) -> bool:
        """Store an episode or its end, and say whether that was news. One that has ended never changes."""
        cursor = self._database.execute(
            """INSERT INTO episodes VALUES (?, ?, ?, ?, ?) ON CONFLICT (start) DO UPDATE
               SET "end" = excluded."end", confidence = excluded.confidence, reasons = excluded.reasons
               WHERE "end" IS NULL AND excluded."end" IS NOT NULL""",
            (*episode[:-1], json.dumps(episode.reasons)),
        )
        return cursor.rowcount > 0

    def between(self, start: float = -inf, end: float = inf) -> Iterator[Episode]:
        """Those that overlap the stretch, uncut and in order."""
        return map(_episode, self._database.execute(f"SELECT * {_OVERLAPPING}", {"start": start, "end": end}))

    def spans(self, start: float, end: float) -> list[Label]:
        """The same, cut to the stretch and without their reasons, which is far quicker over a year."""
        query = f'SELECT max(start, :start), min(coalesce("end", :end), :end), activity {_OVERLAPPING}'
        return list(map(Label._make, self._database.execute(query, {"start": start, "end": end})))

    def latest(self) -> Episode | None:
        row = self._database.execute("SELECT * FROM episodes ORDER BY start DESC LIMIT 1").fetchone()
        return _episode(row) if row else None


def _episode(row: tuple[float, float | None, str, float, str]) -> Episode:
    return Episode(*row[:-1], reasons=tuple(json.loads(row[-1])))
