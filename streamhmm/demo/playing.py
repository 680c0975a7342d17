"""A source that gives the daemon simulated readings, as lines from a serial port, faster than life."""

import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime

from streamhmm.demo.stage import PORT_NAME
from streamhmm.home import MINUTE, Reading
from streamhmm.transports.source import Arrival, LinkChange, Message

FRAME_SECONDS = 0.1
_LULL = 6 * MINUTE  # with no reading for this long, hurry on
_LULL_SPEED_UP = 6
_LONGEST_FRAME = 0.5  # a suspended laptop should not skip days


class Player:
    name = f"serial.{PORT_NAME}"

    def __init__(
        self,
        readings: Iterator[Reading],
        curtain: float,
        speed: float,
        monotonic: Callable[[], float] = time.monotonic,
    ) -> None:
        self.now = curtain
        self.played_seconds = 0.0  # real ones
        self._readings = readings
        self._speed = speed
        self._monotonic = monotonic
        self._polled: float | None = None
        self._last = next(readings)
        self._next: Reading | None = self._last

    @property
    def is_finished(self) -> bool:
        return self._next is None

    def fileno(self) -> None:
        return None

    def patience(self) -> float:
        return 0 if self._polled is None else self._polled + FRAME_SECONDS - self._monotonic()

    def poll(self) -> list[Arrival]:
        if self.patience() > 0:
            return []
        before, self._polled = self._polled, self._monotonic()
        if before is None:
            return [LinkChange(True, "playing a simulated home"), *self._due()]
        self.played_seconds += self._polled - before
        step = min(self._polled - before, _LONGEST_FRAME) * self._speed
        lull = self._next.time - _LULL - self.now if self._next else 0
        self.now += max(step, min(step * _LULL_SPEED_UP, lull))
        return list(self._due())

    def close(self) -> None:
        pass

    def _due(self) -> Iterator[Message]:
        while self._next and self._next.time <= self.now:
            self._last, self._next = self._next, next(self._readings, None)
            yield _line(self._last)
        yield _line(self._last._replace(time=self.now))  # a repeated state only moves the clock


def _line(reading: Reading) -> Message:
    stamp = datetime.fromtimestamp(reading.time, UTC).isoformat()
    return Message(f"{reading.sensor},{reading.state},{stamp}".encode())
