"""What the announcements on a broker come to."""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict


class Announcement(BaseModel):
    """Other people's JSON: unknown keys are usual, and nothing in it is trusted."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)


class Sense(StrEnum):
    """What a device measures, which says less than its kind: a contact may be on a door or a fridge."""

    CONTACT = "contact"
    MOTION = "motion"
    OCCUPANCY = "occupancy"
    VIBRATION = "vibration"
    MOISTURE = "moisture"
    POWER = "power"
    UNSTATED = "unstated"


class Candidate(NamedTuple):
    label: str  # the name that its owner gave it
    sense: Sense
    settings: dict[str, Any]  # the keys of [sensors.*] that say how to read it
    area: str = ""
    warnings: tuple[str, ...] = ()  # about its source's settings


@dataclass
class Findings:
    candidates: list[Candidate] = field(default_factory=list)
    left_out: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # labels, by reason
    # What one source has covered, for the next to pass over.
    topics: set[str] = field(default_factory=set)
    entity_names: set[str] = field(default_factory=set)  # as Home Assistant would spell them in an id
