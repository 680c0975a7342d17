"""All that the carer must remember across a restart, as versioned data."""

import zlib
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from pydantic import TypeAdapter

from streamhmm.care.diary import BASELINE_DAYS, Diary
from streamhmm.care.facts import Knowledge


@dataclass
class Memory:
    version: Literal[1] = 1
    clock: float | None = None
    knowledge: Knowledge = field(default_factory=Knowledge)
    diary: Diary = field(default_factory=Diary)

    def learn_from(self, other: "Memory") -> None:
        """Take over what another carer made of a longer past. The present and a full baseline stay."""
        ours, theirs = self.knowledge.lessons, other.knowledge.lessons
        ours.spells, ours.days = theirs.spells, theirs.days
        self.diary.recent = other.diary.recent
        if len(self.diary.baseline) < BASELINE_DAYS:
            self.diary.baseline = other.diary.baseline

    def to_bytes(self) -> bytes:
        return zlib.compress(_schema().dump_json(self))

    @staticmethod
    def from_bytes(data: bytes) -> "Memory":
        """Raises ValueError if it is damaged or newer."""
        try:
            return _schema().validate_json(zlib.decompress(data))
        except zlib.error as error:
            raise ValueError(error) from None


@cache
def _schema() -> TypeAdapter[Memory]:
    return TypeAdapter(Memory)
