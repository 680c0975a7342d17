"""Lines from a serial port that may be absent, unplugged or noisy."""

import errno
import os
import termios
import time
from collections.abc import Callable
from math import inf

import serial

from streamhmm.config.sources import SerialConfig
from streamhmm.transports.source import Arrival, Dropped, LinkChange, Message

MAX_LINE_BYTES = 1024  # several times the longest line of any gateway we read
READ_BYTES = 4096  # a share small enough that a noisy port cannot starve the other sources
RETRY_SECONDS = 1.0
# A line that shows up this soon after opening may have lost its head, and `112;1` would read as `12;1`.
SETTLE_SECONDS = 0.05
IN_USE = "another program is reading it"


class SerialSource:
    def __init__(
        self, name: str, config: SerialConfig, monotonic: Callable[[], float] = time.monotonic
    ) -> None:
        self.name = f"serial.{name}"
        self._config = config
        self._monotonic = monotonic
        self._port: serial.Serial | None = None
        self._due = monotonic()  # of the next try to open, or of the end of settling
        self._partial = b""
        self._skipping = False  # to the end of the current line

    def fileno(self) -> int | None:
        return self._port.fileno() if self._port and self._due == inf else None

    def patience(self) -> float:
        return self._due - self._monotonic()

    def poll(self) -> list[Arrival]:
        if self._due != inf and self.patience() > 0:
            return []
        try:
            if self._port is None:
                self._open()
                return []
            data = self._port.read(READ_BYTES)
        except (OSError, ValueError, termios.error) as error:
            cause = "it was unplugged" if self._port else _cause(error)
            self.close()
            self._due = self._monotonic() + RETRY_SECONDS
            return [LinkChange(False, f"cannot read {self._config.port}: {cause}")]
        if self._due == inf:
            return self._lines(data)
        self._due, self._skipping = inf, bool(data)
        return [LinkChange(True, f"reading {self._config.port}"), *self._lines(data)]

    def close(self) -> None:
        if self._port:
            self._port.close()
        self._port, self._partial = None, b""

    def _open(self) -> None:
        self._port = serial.Serial(str(self._config.port), self._config.baud, timeout=0, exclusive=True)
        self._due = self._monotonic() + SETTLE_SECONDS

    def _lines(self, data: bytes) -> list[Arrival]:
        *lines, self._partial = (self._partial + data).replace(b"\r", b"\n").split(b"\n")
        if self._skipping and lines:
            self._skipping, lines = False, lines[1:]
        arrivals: list[Arrival] = [
            Message(line) if len(line) <= MAX_LINE_BYTES else Dropped("oversized") for line in lines if line
        ]
        if len(self._partial) > MAX_LINE_BYTES:
            if not self._skipping:
                arrivals.append(Dropped("oversized"))
            self._partial, self._skipping = b"", True
        return arrivals


def _cause(error: Exception) -> str:
    match getattr(error, "errno", None):
        case errno.EWOULDBLOCK:
            return IN_USE
        case errno.EACCES:
            return "permission denied; add this user to the dialout group"
        case int(number):
            return os.strerror(number)
    return str(error)
