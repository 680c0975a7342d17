"""The top level of the file, and the checks that span sections."""

from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, Field, field_validator, model_validator
from tzlocal import get_localzone_name

from streamhmm.config.alerts import AlertsConfig
from streamhmm.config.homeassistant import HomeAssistantConfig
from streamhmm.config.retraining import RetrainingConfig
from streamhmm.config.section import LocalPath, Section, Whole
from streamhmm.config.sensors import SensorConfig
from streamhmm.config.sources import MqttConfig, SerialConfig
from streamhmm.config.web import WebConfig
from streamhmm.errors import suggest
from streamhmm.home import BuiltIn, Home, Sensor, check_activity_name


class ActivityConfig(Section):
    means: BuiltIn | None = None


class Config(Section):
    name: str = "home"
    timezone: str = Field(default_factory=lambda: get_localzone_name() or "UTC")
    state_dir: LocalPath = Field(Path("state"), validate_default=True)
    devices_dir: LocalPath = Field(Path("devices"), validate_default=True)  # the user's own adapters
    model: LocalPath | None = None
    clock: Literal["system", "events"] = "system"
    retention_days: Whole | None = Field(None, gt=0)

    mqtt: MqttConfig | None = None
    serial: dict[str, SerialConfig] = {}
    sensors: dict[str, SensorConfig] = {}
    activities: dict[Annotated[str, AfterValidator(check_activity_name)], ActivityConfig] = {}
    retraining: RetrainingConfig = RetrainingConfig()
    web: WebConfig = WebConfig()
    homeassistant: HomeAssistantConfig = HomeAssistantConfig()
    alerts: AlertsConfig = AlertsConfig()

    @cached_property
    def home(self) -> Home:
        return Home(
            ZoneInfo(self.timezone),
            {name: Sensor(s.kind, s.room, s.pets, s.formerly) for name, s in self.sensors.items()},
            {name: activity.means for name, activity in self.activities.items() if activity.means},
        )

    def topic(self, leaf: str) -> str:
        return f"streamhmm/{self.name}/{leaf}"

    @field_validator("name")
    @classmethod
    def _check_name(cls, name: str) -> str:
        if not 0 < len(name) <= 64 or not name.isprintable() or set(name) & set("/+#"):
            raise ValueError("it goes into topics, so it needs 1 to 64 characters, and none of / + #")
        return name

    @field_validator("timezone")
    @classmethod
    def _check_timezone(cls, name: str) -> str:
        try:
            ZoneInfo(name)
        except (KeyError, ValueError, OSError):
            # The nearest spellings to CEST and UTC+1 are hours away, so only places are offered.
            places = (zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
            hint = suggest(name, sorted(places), otherwise="use UTC, or a place such as Europe/Madrid")
            raise ValueError(f"{name!r} is not a time zone; {hint}") from None
        return name

    @model_validator(mode="after")
    def _check_sensors(self) -> Self:
        owners = {name: name for name in self.sensors}
        for name, sensor in self.sensors.items():
            if not name or not name.isprintable() or name != name.strip():
                raise ValueError(f"sensors.{name!r}: a name must be printable, with no space at either end")
            if sensor.serial is not None and sensor.serial not in self.serial:
                hint = suggest(sensor.serial, self.serial)
                raise ValueError(f"sensors.{name}.serial: there is no [serial.{sensor.serial}]; {hint}")
            for old in sensor.formerly:
                if owners.setdefault(old, name) != name:
                    raise ValueError(f"sensors.{name}.formerly: {old!r} belongs to sensors.{owners[old]}")
        return self
