"""Tells systemd that the service is ready, and that its loop is still turning."""

import os
import socket
from contextlib import suppress
from math import inf


class Supervisor:
    """Does nothing outside a Type=notify unit."""

    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._feed_seconds = int(os.environ.get("WATCHDOG_USEC", 0)) / 1e6 / 3 or inf
        self._fed_at = -inf

    def notify(self, message: str) -> None:
        if self._address:
            # If the message cannot be sent, systemd's own timeout is the right consequence.
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line, suppress(OSError):
                line.sendto(message.encode(), socket.MSG_DONTWAIT, self._address)

    def feed_watchdog(self, monotonic: float) -> None:
        if monotonic > self._fed_at + self._feed_seconds:
            self._fed_at = monotonic
            self.notify("WATCHDOG=1")
