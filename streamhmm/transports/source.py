"""What a source of messages looks like to the loop that waits on it."""

import select
from collections.abc import Iterable
from typing import NamedTuple, Protocol


class Message(NamedTuple):
    payload: bytes
    topic: str | None = None  # None for a line from a serial port
    retained: bool = False  # the broker's stored copy, of unknown age
    backlog: bool = False  # it waited at the broker while we were away
    resent: bool = False  # the broker may have delivered it before
    receipt: int | None = None  # the same when it is resent


class LinkChange(NamedTuple):
    up: bool
    detail: str


class Dropped(NamedTuple):
    cause: str


Arrival = Message | LinkChange | Dropped


class Source(Protocol):
    """Connects and reconnects by itself, and never blocks. What is not polled stays with its sender."""

    name: str  # "mqtt" or "serial.<name>"

    def fileno(self) -> int | None:
        """Readable when there is something to poll."""

    def patience(self) -> float:
        """The most seconds that may pass before the next poll."""

    def poll(self) -> list[Arrival]:
        """A bounded batch of what has arrived."""

    def close(self) -> None: ...


def wait_for(sources: Iterable[Source], seconds: float, *others: int) -> None:
    """Return when a source wants polling, another descriptor is readable, or the time is up."""
    descriptors = list(others)
    for source in sources:
        seconds = min(seconds, source.patience())
        if (descriptor := source.fileno()) is not None:
            descriptors.append(descriptor)
    select.select(descriptors, [], [], max(seconds, 0))
