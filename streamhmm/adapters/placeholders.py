"""The {names} in a device file, and the sensor's settings that fill them."""

import re
from collections.abc import Mapping

from streamhmm.adapters.family import Family
from streamhmm.config.sensors import SensorConfig
from streamhmm.errors import suggest

_PLACEHOLDER = re.compile(r"\{(\w+)\}")

Settings = Mapping[str, str | None]


def settings_of(name: str, sensor: SensorConfig, family: Family) -> list[Settings]:
    """The value of each placeholder, once for each name that the device may go by."""
    common = {"topic": sensor.topic, "base": sensor.base or family.base, "field": sensor.field}
    used = {
        key for message in family.messages for form in message.topic for key in _PLACEHOLDER.findall(form)
    }
    for key in ("topic", "base"):
        if key in used and common[key] is None:
            raise ValueError(f"this adapter needs {key}")
        if key not in used and getattr(sensor, key) is not None:
            raise ValueError(f"this adapter has no use for {key}")
    if "topic" in used:
        if sensor.device is not None:
            raise ValueError("device goes with an adapter, in place of topic")
        return [common]
    if sensor.device is None:
        if not family.device_is_name:
            raise ValueError(f"this adapter needs device: {family.device_form}")
        return [{**common, "device": each} for each in dict.fromkeys([name, *sensor.formerly])]
    if not (parts := family.device.fullmatch(sensor.device)):
        raise ValueError(f"device {sensor.device!r} should be {family.device_form}")
    return [{**common, "device": sensor.device, **parts.groupdict()}]


def fill(form: str, settings: Settings) -> str | None:
    """None if the form needs a part of the device's name that was left out."""
    for key in _PLACEHOLDER.findall(form):
        if key not in settings:
            raise ValueError(f"the adapter's file uses {{{key}}}; {suggest(key, settings)}")
        if settings[key] is None:
            return None
    return _PLACEHOLDER.sub(lambda found: settings[found[1]] or "", form)
