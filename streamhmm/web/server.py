"""Listens, within limits, on threads of its own."""

import logging
import socket
from collections.abc import Callable
from threading import Event, Thread
from typing import Any

from waitress import wasyncore
from waitress.server import create_server

from streamhmm.config import Config
from streamhmm.home import Status
from streamhmm.web.app import build_app

_LIMITS: dict[str, Any] = {
    "threads": 2,  # one slow view does not hold up the live one
    "connection_limit": 64,  # a browser opens six; any more wait their turn
    "channel_timeout": 20,  # seconds that a connection may stay silent
    "cleanup_interval": 5,
    "max_request_header_size": 32_768,  # browsers send us the cookies of every other port on this host
    "max_request_body_size": 4096,
}
_WAKE_SECONDS = 5  # to close silent connections


class PageServer:
    """Serving from construction, which raises OSError if the port cannot be had."""

    def __init__(self, config: Config, status: Callable[[], Status]) -> None:
        # A queue is normal with two threads, and what a client does wrong is not news for the log.
        logging.getLogger("waitress").setLevel(logging.ERROR)
        host, port = config.web.host, config.web.port
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
        app = build_app(config, status)
        self._channels: dict[int, Any] = {}
        self._server: Any = create_server(
            app, self._channels, sockets=[listener], ident="streamhmm", **_LIMITS
        )
        self._closing = Event()
        self._thread = Thread(target=self._serve, name="page", daemon=True)
        self._thread.start()
        shown = {"0.0.0.0": socket.gethostname(), "::": socket.gethostname()}.get(host, host)
        self.address = f"http://[{shown}]:{port}/" if ":" in shown else f"http://{shown}:{port}/"

    def close(self) -> None:
        self._closing.set()
        self._server.pull_trigger()
        self._thread.join()
        self._server.task_dispatcher.shutdown(timeout=1)
        wasyncore.close_all(self._channels)

    def _serve(self) -> None:
        while not self._closing.is_set():
            wasyncore.loop(_WAKE_SECONDS, use_poll=True, map=self._channels, count=1)
