"""Starts and stops the page. The daemon carries on without it while its port cannot be had."""

import logging
import time

from streamhmm.daemon.follower import Follower, Host, Turn
from streamhmm.web import PageServer

RETRY_SECONDS = 30

_log = logging.getLogger(__name__)


class WebFollower(Follower):
    name = "web"

    def __init__(self, host: Host, checkpoint: bytes | None) -> None:
        self._host = host
        self._server: PageServer | None = None
        self._tried = 0.0
        if trouble := self._start():
            web = host.config.web
            message = "The page cannot be served on %s port %d: %s. Trying again every %d s; see [web] port"
            _log.warning(message, web.host, web.port, trouble, RETRY_SECONDS)

    def follow(self, turn: Turn) -> None:
        if not self._server and time.monotonic() - self._tried >= RETRY_SECONDS:
            self._start()

    def close(self) -> None:
        if self._server:
            self._server.close()

    def _start(self) -> OSError | None:
        self._tried = time.monotonic()
        try:
            self._server = PageServer(self._host.config, self._host.status)
        except OSError as error:
            return error
        _log.info("The page is at %s", self._server.address)
        return None
