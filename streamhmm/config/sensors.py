"""[sensors.*]: what each sensor is, and how to read it."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from streamhmm.config.section import Number, Section
from streamhmm.home import Kind, Room

MAX_FIELD_LENGTH = 200


def as_list(value: Any) -> Any:
    """Lets one item stand for a list of one."""
    return value if isinstance(value, list | tuple) else [value]


def as_text(value: Any) -> str:
    """A TOML or JSON scalar as text, so that 1 equals "1" but not true."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int | float):
        return str(value).removesuffix(".0")
    raise ValueError("this should be a word, a number, true or false")


Word = Annotated[str, BeforeValidator(as_text)]
Words = Annotated[tuple[Word, ...], BeforeValidator(as_list)]


class AvailabilityConfig(Section):
    topic: str
    field: str = Field("", max_length=MAX_FIELD_LENGTH)
    online: Words = ("online", "true", "1")
    offline: Words = ("offline", "false", "0")

    @model_validator(mode="before")
    @classmethod
    def _accept_bare_topic(cls, value: Any) -> Any:
        return {"topic": value} if isinstance(value, str) else value


class SensorConfig(Section):
    kind: Kind = Kind.OTHER
    room: Room | None = None
    pets: bool = False
    formerly: tuple[str, ...] = ()

    topic: str | None = None
    serial: str | None = None
    adapter: str | None = None
    device: str | None = None
    base: str | None = None  # where the adapter's topics begin
    field: str | None = Field(None, min_length=1, max_length=MAX_FIELD_LENGTH)  # or a JSON path
    availability: Annotated[tuple[AvailabilityConfig, ...], BeforeValidator(as_list)] | None = None

    on: Words | None = Field(None, min_length=1)
    off: Words | None = None
    on_above: Number | None = None
    off_below: Number | None = None

    invert: bool = False
    debounce: Number = Field(0, ge=0)  # seconds
    auto_off: Number | None = Field(None, gt=0)  # seconds after the last "on"
    expire_after: Number | None = Field(None, gt=0)  # seconds without a message until unavailable

    @model_validator(mode="after")
    def _check_threshold(self) -> Self:
        if self.on_above is None:
            if self.off_below is not None:
                raise ValueError("off_below needs on_above")
        elif self.on is not None or self.off is not None:
            raise ValueError("give on and off, or on_above and off_below, not both")
        elif self.off_below is not None and self.off_below > self.on_above:
            raise ValueError("off_below must not exceed on_above; if low means on, add invert = true")
        return self
