"""[sensors.*]: what each sensor is, and how to read it."""

from pydantic import NonNegativeFloat, PositiveFloat

from streamhmm.config.section import Section
from streamhmm.home import Kind, Room


class SensorConfig(Section):
    kind: Kind = Kind.OTHER
    room: Room | None = None
    pets: bool = False
    formerly: tuple[str, ...] = ()

    topic: str | None = None
    serial: str | None = None
    adapter: str | None = None
    device: str | None = None

    invert: bool = False
    debounce: NonNegativeFloat = 0  # seconds
    auto_off: PositiveFloat | None = None  # seconds after the last "on"
    expire_after: PositiveFloat | None = None  # seconds without a message until it is unavailable
