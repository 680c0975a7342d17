"""All that the carer must remember across a restart, as versioned data."""

import zlib
from dataclasses import asdict, dataclass, field
from functools import cache
from typing import Annotated, Literal

from pydantic import PlainSerializer, PlainValidator, TypeAdapter

from streamhmm.care.diary import BASELINE_DAYS, Diary
from streamhmm.care.experience import Lessons
from streamhmm.care.sensors import Record
from streamhmm.care.trail import Marks


def _by_fields(kind: type) -> PlainValidator:
    """pydantic cannot fill in a compiled dataclass, whose constructor checks the types instead."""
    return PlainValidator(lambda fields: kind(**fields))


_AS_FIELDS = PlainSerializer(lambda value: asdict(value))


@dataclass
class Knowledge:
    records: dict[str, Annotated[Record, _by_fields(Record), _AS_FIELDS]] = field(default_factory=dict)
    marks: Annotated[Marks, _by_fields(Marks), _AS_FIELDS] = field(default_factory=Marks)
    lessons: Lessons = field(default_factory=Lessons)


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
        except (zlib.error, TypeError, OverflowError) as error:
            raise ValueError(error) from None


@cache
def _schema() -> TypeAdapter[Memory]:
    return TypeAdapter(Memory)
