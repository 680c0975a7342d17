"""What sensors say."""

from enum import StrEnum
from typing import NamedTuple


class State(StrEnum):
    ON = "on"  # open, occupied or moving
    OFF = "off"
    UNAVAILABLE = "unavailable"


class Reading(NamedTuple):
    """One row of history.

    A sensor is off before its first reading. One that repeats the last state only moves the clock, and
    one that ends an outage sets the level but is no event.
    """

    time: float
    sensor: str
    state: State


class Report(NamedTuple):
    """What one message says of one sensor, before it is weighed against the past. None is "not said"."""

    sensor: str
    on: bool | None = None  # before the sensor's `invert`
    available: bool | None = None
    time: float | None = None  # when the change happened, by the sender's clock
    snapshot: bool = False  # `on` restates a level of unknown age
    battery_percent: float | None = None
    battery_low: bool | None = None
