"""Dates that say nothing of ordinary life, and are not learned from."""

from datetime import date, timedelta
from typing import NamedTuple

from streamhmm.storage.database import Database


class Skip(NamedTuple):
    first: date
    last: date  # included
    reason: str

    @property
    def days(self) -> list[date]:
        return [self.first + timedelta(n) for n in range((self.last - self.first).days + 1)]


class Skips:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, skip: Skip) -> None:
        with self._database.transaction():
            rows = ((day.isoformat(), skip.reason) for day in skip.days)
            self._database.executemany("INSERT OR REPLACE INTO skips VALUES (?, ?)", rows)

    def remove(self, first: date, last: date) -> int:
        """Returns how many of those days had been marked."""
        query = "DELETE FROM skips WHERE day BETWEEN ? AND ?"
        return self._database.execute(query, (first.isoformat(), last.isoformat())).rowcount

    def days(self) -> set[date]:
        return {day for skip in self.all() for day in skip.days}

    def all(self) -> list[Skip]:
        """In order, with neighbouring days of one reason joined."""
        skips: list[Skip] = []
        for text, reason in self._database.execute("SELECT day, reason FROM skips ORDER BY day"):
            day = date.fromisoformat(text)
            if skips and (day - skips[-1].last).days == 1 and skips[-1].reason == reason:
                skips[-1] = skips[-1]._replace(last=day)
            else:
                skips.append(Skip(day, day, reason))
        return skips
