"""The form of a device file, and where such files are found. docs/devices.md explains each key."""

import re
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, PositiveFloat, model_validator

from streamhmm.config.section import Section
from streamhmm.config.sensors import SensorConfig, Word, Words, as_list
from streamhmm.home import Kind

ANY_OTHER = "*"  # among fields, or among values


class Flag(Section):
    """A value that is true or false."""

    path: str = ""
    bare: bool = False
    on: Words = ("on", "1", "true", "open")
    off: Words = ("off", "0", "false", "closed")


class StateRule(Flag):
    fields: Words = ()
    numbers: Words = ()
    unavailable: Words = ()
    required: bool = False
    time: str | None = None


class AvailabilityRule(Flag):
    on: Words = ("online",)
    off: Words = ("offline",)
    fields: Words = ()
    until_heard: bool = False
    restates: bool = False


class Message(Section):
    topic: Words = ()
    each: Words = ()
    match: dict[str, Word] = Field(default_factory=dict)

    state: Annotated[tuple[StateRule, ...], BeforeValidator(as_list)] = ()
    codes: bool = False
    cached: bool = False
    snapshot: bool | dict[str, Word] = False
    available: AvailabilityRule | None = None
    battery: str | None = None
    battery_low: Flag | None = None
    heartbeat: bool = False


class Step(Section):
    """One example message, with the report that it should give."""

    topic: str = ""
    payload: str
    expect: dict[str, bool | float | str] | Literal["nothing", "malformed"]


class Example(Section):
    about: str
    sensor: SensorConfig
    auto_off: float | None = None
    steps: tuple[Step, ...]


class Family(Section):
    transport: Literal["mqtt", "serial"] = "mqtt"
    base: str | None = None
    device: re.Pattern[str] = re.compile(r"[^+#]+")
    device_form: str = "its name"
    device_is_name: bool = False
    pattern: re.Pattern[str] | None = None
    ignore_case: bool = False
    auto_off: dict[Kind, PositiveFloat] = Field(default_factory=dict)
    expire_after: PositiveFloat | None = None
    messages: tuple[Message, ...]
    examples: tuple[Example, ...] = ()

    @model_validator(mode="after")
    def _check_topics(self) -> Self:
        if any(bool(message.topic) != (self.transport == "mqtt") for message in self.messages):
            raise ValueError(
                "messages: each needs a topic if the transport is mqtt, and none if it is serial"
            )
        return self


def family_files(own_folder: Path) -> dict[str, Path]:
    """Each adapter's file, by name. The user's own take the place of ours."""
    folders = Path(str(files("streamhmm.devices"))), own_folder
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.toml"))}
