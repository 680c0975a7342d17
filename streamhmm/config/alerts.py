"""[alerts]: limits and delivery."""

import re
from datetime import time
from typing import Annotated

from pydantic import AfterValidator, Field, SecretStr, field_validator

from streamhmm.config.section import Number, Section, TimeOfDay
from streamhmm.home.alerts import AlertKind

Minutes = Annotated[Number, Field(ge=1, le=100_000)]
Hours = Annotated[Number, Field(ge=0.25, le=10_000)]


def _check_phone(url: SecretStr) -> SecretStr:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9]*://.*", url.get_secret_value()):
        raise ValueError("this should be an Apprise URL, such as ntfys://a-long-secret-topic")
    return url


class LimitsConfig(Section):
    """A limit that is left out is learned from the home."""

    up_hours: Hours | None = None  # these four: without a sign of life
    seated_hours: Hours | None = None
    in_bed_hours: Hours | None = None
    out_hours: Hours | None = None
    up_by: TimeOfDay | None = None
    bathroom_minutes: Minutes | None = None
    bed_exit_minutes: Minutes | None = None
    fridge_unused_hours: Hours | None = None
    fridge_open_minutes: Minutes | None = None
    door_open_minutes: Minutes | None = None
    sensor_silent_hours: Hours | None = None
    sensor_stuck_hours: Hours | None = None

    night: tuple[TimeOfDay, TimeOfDay] = (time(0), time(5))
    outage_minutes: Minutes = 15
    battery_percent: Number = Field(15, ge=0, le=80)
    slow_change_percent: Number = Field(20, gt=0)


class AlertsConfig(Section):
    enabled: bool = True
    off: tuple[AlertKind, ...] = ()
    limits: LimitsConfig = LimitsConfig()

    phones: tuple[Annotated[SecretStr, AfterValidator(_check_phone)], ...] = ()
    summary_at: TimeOfDay | None = None
    heartbeat: SecretStr | None = None
    heartbeat_minutes: Minutes = 5

    @field_validator("heartbeat")
    @classmethod
    def _check_heartbeat(cls, url: SecretStr) -> SecretStr:
        if not re.fullmatch(r"https?://[!-~]+", url.get_secret_value()):
            raise ValueError("this should be a URL that starts with https:// or http://, without spaces")
        return url
