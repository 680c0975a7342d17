"""Gives imported history the episodes that the daemon would have found in it."""

from collections.abc import Iterator
from itertools import islice
from math import inf

from streamhmm.config import Config
from streamhmm.home import DAY, UNKNOWN, Episode, Reading
from streamhmm.recognition import replay
from streamhmm.storage.database import Database
from streamhmm.storage.episodes import Episodes
from streamhmm.storage.journal import Journal
from streamhmm.storage.models import model_in_use

_BATCH = 1000  # episodes in one transaction, which the daemon has to wait for


def fill_episodes(config: Config, database: Database) -> int:
    """Return how many were added. Stored episodes stay as they are, and so does the daemon's own time."""
    added = 0
    for start, end in _gaps(database):
        _, model = model_in_use(database, config)
        episodes = replay(model, config.home, _readings(Journal(database, config.home), start, end))
        # Time with no history stays a gap, for a later import to fill.
        known = (episode for episode in episodes if episode.activity != UNKNOWN)
        while batch := list(islice(known, _BATCH)):
            added += _store(database, batch)
    return added


def _gaps(database: Database) -> list[tuple[float, float]]:
    """The stretches before the daemon's first row in which sensors spoke but no episode is stored."""
    query = """
        WITH bounds AS (SELECT (SELECT min(time) FROM journal) AS first, coalesce(
                 (SELECT time FROM journal WHERE received IS NOT NULL ORDER BY time LIMIT 1),
                 (SELECT max(time) FROM journal) + 0.001) AS last),
             taken AS (SELECT first AS start, first AS until FROM bounds
                       UNION ALL SELECT max(start, first), coalesce("end", last) FROM episodes, bounds
                                 WHERE start < last AND coalesce("end", last) > first),
             gaps AS (SELECT until AS start, lead(start, 1, last) OVER (ORDER BY start, until) AS until
                      FROM taken, bounds)
        SELECT start, until FROM gaps WHERE start < until AND EXISTS (
            SELECT 1 FROM journal WHERE time > start AND time < until AND value IS NOT NULL)"""
    return database.execute(query).fetchall()


def _readings(journal: Journal, start: float, end: float) -> Iterator[Reading]:
    """A day at a time: SQLite refuses to write while a read older than the daemon's last commit is open."""
    readings = list(journal.window(start, min(start + DAY, end)))
    while start < end:
        yield from readings
        start += DAY
        readings = list(journal.readings(start, min(start + DAY, end)))


def _store(database: Database, batch: list[Episode]) -> int:
    episodes = Episodes(database)
    with database.transaction():
        # The daemon may have started meanwhile, or another process be filling the same gap.
        return sum(
            episodes.record(new) for new in batch if not any(episodes.between(new.start, new.end or inf))
        )
