"""What is going on: activities as users label them and as the recogniser reports them."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

UNKNOWN = "unknown"  # no sensor is available
MAX_NAME_LENGTH = 64
# Home Assistant reads these as "no value".
_RESERVED_NAMES = {UNKNOWN, "none", "unavailable"}


class BuiltIn(StrEnum):
    SLEEPING = "sleeping"
    AWAY = "away"
    COOKING = "cooking"
    TOILETING = "toileting"
    SHOWERING = "showering"
    GROOMING = "grooming"
    RELAXING = "relaxing"
    IDLE = "idle"


class Label(NamedTuple):
    """The user's word for a stretch of time."""

    start: float
    end: float
    activity: str


class Episode(NamedTuple):
    """A settled stretch of one activity. `end` is None while it lasts."""

    start: float
    end: float | None
    activity: str
    confidence: float = 0.0
    reasons: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        """Episodes never overlap, so the start names one, and names it again after a crash."""
        return f"{round(self.start * 1000):x}"


class Belief(NamedTuple):
    """The filter's view at one moment. The posterior is empty while the activity is UNKNOWN."""

    time: float
    activity: str
    confidence: float
    posterior: Mapping[str, float]
    reasons: tuple[str, ...] = ()


def check_activity_name(name: str) -> str:
    """Return the name if it can serve in topics, pages and files; raise ValueError if not."""
    if not name.strip() or not name.isprintable() or len(name) > MAX_NAME_LENGTH:
        raise ValueError(f"an activity's name needs 1 to {MAX_NAME_LENGTH} printable characters")
    if name.lower() in _RESERVED_NAMES:
        raise ValueError(f"{name!r} is reserved, and cannot name an activity")
    return name
