"""How a feature joins the daemon's loop."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from streamhmm.config import Config
from streamhmm.home import Belief, BuiltIn, Episode, Reading, Status
from streamhmm.storage.database import Database


class Turn(NamedTuple):
    """One pass of the loop: after each batch of messages, and about once a second while all is quiet."""

    readings: Sequence[Reading]  # new in the journal
    episodes: Sequence[Episode]  # newly opened or ended
    belief: Belief  # after those readings; its time is the home's clock


class Host(Protocol):
    """What the daemon offers its followers, on the loop's thread only."""

    config: Config
    database: Database

    @property
    def activities(self) -> tuple[str, ...]:
        """All that the model in use can report."""

    @property
    def meanings(self) -> Mapping[str, BuiltIn]:
        """What activities mean, where that is known: those, the configured ones and the built-in ones."""

    def status(self) -> Status:
        """Built on each call, so not for every turn. The one method that any thread may call."""

    def publish(self, topic: str, payload: str, *, retain: bool = True) -> None:
        """Send after this turn commits. Dropped while the broker is away: resend in `connected`."""

    def publish_durably(self, topic: str, payload: str) -> None:
        """Queue on disk in this turn's transaction; sent at QoS 1, not retained."""

    def checkpoint_this_turn(self) -> None:
        """Call after a lasting side effect, so that a restart does not replay its cause."""


class Follower:
    """Built as `Follower(host, checkpoint)`. After a restart it sees again the turns since its checkpoint.

    Every hook runs inside the loop's transaction and holds up the sensors, so none may wait on a network.
    """

    name: str  # under which its checkpoint is stored
    topics: Sequence[str] = ()  # whole topics, without wildcards, that it wants to hear

    def follow(self, turn: Turn) -> None:
        """Must cost microseconds when nothing is due."""

    def connected(self) -> None:
        """The broker is there, for the first time or again."""

    def hear(self, topic: str, payload: bytes, *, retained: bool) -> None:
        """A message on one of `topics`. Raise ValueError to have it counted as malformed."""

    def refresh(self) -> None:
        """Another connection changed the database, or the model changed."""

    def checkpoint(self) -> bytes | None:
        """Taken every few minutes, so keep it to a few kilobytes."""
        return None

    def close(self) -> None:
        """The daemon is stopping."""
