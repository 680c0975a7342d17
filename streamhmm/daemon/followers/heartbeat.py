"""Tells an outside service that the loop is still turning."""

import logging
import time
from collections.abc import Callable
from math import inf
from threading import Thread

from pydantic import SecretStr

from streamhmm.daemon.follower import Follower, Host, Turn
from streamhmm.home import MINUTE
from streamhmm.transports.heartbeat import beat

log = logging.getLogger(__name__)


class HeartbeatFollower(Follower):
    name = "heartbeat"

    def __init__(
        self, host: Host, checkpoint: bytes | None, monotonic: Callable[[], float] = time.monotonic
    ) -> None:
        self._settings = host.config.alerts
        self._monotonic = monotonic
        self._beat_at = -inf
        self._thread: Thread | None = None
        self._trouble = ""

    def follow(self, turn: Turn) -> None:
        now = self._monotonic()
        if now >= self._beat_at and not (self._thread and self._thread.is_alive()):
            self._beat_at = now + self._settings.heartbeat_minutes * MINUTE
            self._thread = Thread(target=self._beat, args=[self._settings.heartbeat], daemon=True)
            self._thread.start()

    def _beat(self, url: SecretStr) -> None:
        trouble = beat(url)
        if trouble and trouble != self._trouble:
            log.warning("The heartbeat fails: %s.", trouble)
        elif self._trouble and not trouble:
            log.info("The heartbeat works again.")
        self._trouble = trouble
