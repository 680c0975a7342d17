"""Forgets history older than `retention_days`."""

from math import inf

from streamhmm.daemon.follower import Follower, Host, Turn
from streamhmm.home import DAY, HOUR
from streamhmm.storage.upkeep import forget_before

ROWS_PER_TURN = 2000  # few enough that sensors are not held up


class RetentionFollower(Follower):
    name = "retention"

    def __init__(self, host: Host, checkpoint: bytes | None) -> None:
        self._database = host.database
        self._kept_seconds = (host.config.retention_days or inf) * DAY
        self._due, self._now = map(float, (checkpoint or b"0 inf").split())

    def follow(self, turn: Turn) -> None:
        before, self._now = self._now, turn.belief.time
        if self._now - before > DAY:
            self._due = self._now + DAY  # a clock that has leapt may be wrong, and would take everything
        if self._now >= self._due:
            more = forget_before(self._database, self._now - self._kept_seconds, ROWS_PER_TURN)
            self._due = self._now if more else self._now + HOUR

    def checkpoint(self) -> bytes:
        return f"{self._due} {self._now}".encode()
