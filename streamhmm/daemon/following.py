"""Builds the followers from their checkpoints, and passes each hook on to all of them."""

import logging
from collections.abc import Sequence
from typing import Protocol

from streamhmm.daemon.follower import Follower, Host, Turn
from streamhmm.errors import UserError
from streamhmm.storage.documents import Documents
from streamhmm.transports.source import Message

log = logging.getLogger(__name__)

RECEIPTS = "command receipts"
KEPT_RECEIPTS = 64  # Mosquitto leaves at most 20 messages unacknowledged


class FollowerFactory(Protocol):
    @property
    def name(self) -> str: ...

    def __call__(self, host: Host, checkpoint: bytes | None, /) -> Follower: ...


class Following:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._documents = Documents(host.database)
        self._followers: list[Follower] = []

    @property
    def topics(self) -> list[str]:
        return [topic for follower in self._followers for topic in follower.topics]

    def add(self, factories: Sequence[FollowerFactory]) -> None:
        for factory in factories:
            checkpoint = self._documents.get(f"checkpoint/{factory.name}")
            try:
                self._followers.append(factory(self._host, checkpoint))
            except (UserError, ValueError):
                if checkpoint is None:
                    raise
                self._followers.append(factory(self._host, None))
                log.warning("What %r had stored could not be read, so it starts afresh.", factory.name)

    def follow(self, turn: Turn) -> None:
        for follower in self._followers:
            follower.follow(turn)

    def connected(self) -> None:
        for follower in self._followers:
            follower.connected()

    def hear(self, message: Message) -> None:
        hearers = [follower for follower in self._followers if message.topic in follower.topics]
        if message.topic and hearers and self._is_first_copy(message):
            for follower in hearers:
                follower.hear(message.topic, message.payload, retained=message.retained)

    def refresh(self) -> None:
        for follower in self._followers:
            follower.refresh()

    def write_checkpoints(self) -> None:
        for follower in self._followers:
            if (checkpoint := follower.checkpoint()) is not None:
                self._documents.put(f"checkpoint/{follower.name}", checkpoint)

    def close(self) -> None:
        for follower in self._followers:
            follower.close()

    def _is_first_copy(self, message: Message) -> bool:
        """A broker that missed our acknowledgement sends it again, and a second undo would cost a label."""
        if message.receipt is None:
            return True
        receipt, earlier = b"%d" % message.receipt, (self._documents.get(RECEIPTS) or b"").split()
        if message.resent and receipt in earlier:
            return False
        self._documents.put(RECEIPTS, b" ".join([*earlier, receipt][-KEPT_RECEIPTS:]))
        return True
