"""How the daemon, its sources and its sensors are doing."""

from dataclasses import dataclass, field

from streamhmm.home.activities import Belief, BuiltIn
from streamhmm.home.readings import State


@dataclass(frozen=True)
class SensorStatus:
    state: State
    source: str  # a key of Status.sources
    changed: float | None = None  # its last event
    heard: float | None = None  # its last message of any kind
    battery_percent: float | None = None
    battery_low: bool | None = None


@dataclass(frozen=True)
class SourceStatus:
    up: bool
    detail: str  # in plain words, without secrets


@dataclass(frozen=True)
class Status:
    belief: Belief | None  # None until the clock has started
    activities: tuple[str, ...]  # all that the model in use can report
    model_id: int | None  # None for the day-one model
    sources: dict[str, SourceStatus] = field(default_factory=dict)
    sensors: dict[str, SensorStatus] = field(default_factory=dict)
    drops: dict[str, int] = field(default_factory=dict)  # messages, by cause
    meanings: dict[str, BuiltIn] = field(default_factory=dict)  # of those, and of any in labels or history
    retraining: bool = False
