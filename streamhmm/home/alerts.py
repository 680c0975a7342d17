"""What an alert is, and how one is silenced."""

from enum import StrEnum
from typing import NamedTuple


class AlertKind(StrEnum):
    INACTIVITY = "inactivity"
    STILL_IN_BED = "still_in_bed"
    LONG_BATHROOM_VISIT = "long_bathroom_visit"
    LONG_BED_EXIT = "long_bed_exit"
    NIGHT_EXIT = "night_exit"
    FRIDGE_UNUSED = "fridge_unused"
    LEFT_OPEN = "left_open"
    UNUSUAL_DAY = "unusual_day"
    SLOW_CHANGE = "slow_change"
    SENSOR_SILENT = "sensor_silent"
    SENSOR_STUCK = "sensor_stuck"
    LOW_BATTERY = "low_battery"
    OUTAGE = "outage"

    @property
    def heading(self) -> str:
        return "No sign of life" if self is AlertKind.INACTIVITY else self.replace("_", " ").capitalize()

    @property
    def about_person(self) -> bool:
        return self not in _ABOUT_EQUIPMENT


_ABOUT_EQUIPMENT = {AlertKind.SENSOR_SILENT, AlertKind.SENSOR_STUCK, AlertKind.LOW_BATTERY, AlertKind.OUTAGE}


class Alert(NamedTuple):
    """Told twice: when it is raised, with `cleared` None, and when it is over."""

    time: float
    kind: AlertKind
    message: str
    subject: str = ""  # the sensor, source or measure, for the kinds that have several
    cleared: float | None = None
    outcome: str = ""  # why it cleared, in plain words

    @property
    def id(self) -> str:
        """The same again after a crash."""
        return f"{round(self.time * 1000):x}-{self.kind}-{self.subject}".removesuffix("-")


class Silence(NamedTuple):
    """A snooze of one kind, or with no kind a pause of every alert about the person."""

    start: float
    end: float
    kind: AlertKind | None = None

    def applies_to(self, kind: AlertKind) -> bool:
        return kind is self.kind if self.kind else kind.about_person


class Notice(NamedTuple):
    """A message for a phone."""

    title: str
    body: str
    urgent: bool = False
