"""Alerts as they were raised and cleared, and the user's snoozes and pauses."""

from collections.abc import Iterable
from math import inf

from streamhmm.errors import UserError
from streamhmm.home import HOUR
from streamhmm.home.alerts import Alert, AlertKind, Silence
from streamhmm.storage.database import Database

SNOOZE_HOURS = 8
_MAX_SNOOZE_HOURS = 31 * 24
PIN_REQUEST = "pin request"  # a document: the daemon pins the baseline anew, and removes it


class Alerts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def record(self, alert: Alert) -> bool:
        """Store an alert or its clearing, and say whether that was news."""
        cursor = self._database.execute(
            """INSERT INTO alerts VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
               SET cleared = excluded.cleared, outcome = excluded.outcome
               WHERE cleared IS NULL AND excluded.cleared IS NOT NULL""",
            alert,
        )
        return cursor.rowcount > 0

    def active(self) -> list[Alert]:
        return self._select("cleared IS NULL")

    def between(self, start: float = -inf, end: float = inf) -> list[Alert]:
        """Those that were active at some time in the stretch, oldest first."""
        return self._select("time < ? AND (cleared IS NULL OR cleared >= ?)", end, start)

    def snooze(self, kinds: Iterable[AlertKind], now: float, hours: float) -> float:
        """Clear these kinds until the time returned, when those that still hold are raised again."""
        if not 0 < hours <= _MAX_SNOOZE_HOURS:
            raise UserError(f"a snooze lasts more than 0 and at most {_MAX_SNOOZE_HOURS} hours")
        until = now + hours * HOUR
        for kind in kinds:
            self._silence(Silence(now, until, kind))
        return until

    def pause(self, start: float, end: float) -> None:
        """No alerts about the person in this stretch, and no learning from it."""
        self._silence(Silence(start, end))

    def resume(self, now: float) -> int:
        """End every snooze and pause, present or planned, and count them."""
        with self._database.transaction():
            planned = self._database.execute("DELETE FROM silences WHERE start >= ?", (now,))
            present = self._database.execute('UPDATE silences SET "end" = ?1 WHERE "end" > ?1', (now,))
        return planned.rowcount + present.rowcount

    def silences(self, after: float = -inf) -> list[Silence]:
        """Those that have not expired by then."""
        rows = self._database.execute('SELECT * FROM silences WHERE "end" > ? ORDER BY start', (after,))
        return [Silence(start, end, kind and AlertKind(kind)) for start, end, kind in rows]

    def _silence(self, silence: Silence) -> None:
        self._database.execute("INSERT INTO silences VALUES (?, ?, ?)", silence)

    def _select(self, condition: str, *values: float) -> list[Alert]:
        rows = self._database.execute(f"SELECT * FROM alerts WHERE {condition} ORDER BY time", values)
        return [Alert(time, AlertKind(kind), *rest) for time, kind, *rest in rows]
