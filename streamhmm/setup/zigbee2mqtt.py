"""Sensors in Zigbee2MQTT's device list, and the settings of the bridge that put their events at risk."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import TypeAdapter, ValidationError

from streamhmm.config.sensors import Word
from streamhmm.homeassistant.topics import readable
from streamhmm.setup.findings import Announcement, Candidate, Findings, Sense

DEFAULT_BASE = "zigbee2mqtt"
TOPICS = [f"{base}/bridge/{leaf}" for base in ("+", "+/+", "+/+/+") for leaf in ("devices", "info")]

# A device with several of these gives one sensor, from the first.
_SENSES = {
    "contact": Sense.CONTACT,
    "occupancy": Sense.OCCUPANCY,
    "presence": Sense.OCCUPANCY,
    "vibration": Sense.VIBRATION,
    "presence_state": Sense.OCCUPANCY,
    "water_leak": Sense.MOISTURE,
    "power": Sense.POWER,
}
_PUBLISHED, _SETTABLE = 1, 2  # bits of `access`

QOS_0 = (
    "Zigbee2MQTT sends at QoS 0, so events are lost whenever streamhmm is not connected. "
    "Set `qos: 1` under `device_options`."
)
NO_AVAILABILITY = (
    "Zigbee2MQTT's availability is off, so a dead sensor looks like a quiet room. "
    "Set `enabled: true` under `availability`."
)
MERGES = "Zigbee2MQTT's `debounce` and `throttle` merge messages, so a quick open and close can vanish."
NO_JSON = "Zigbee2MQTT sends no JSON, so nothing will be read. Set `advanced.output` to `attribute_and_json`."


class _Expose(Announcement):
    type: str
    name: str | None = None
    property: str | None = None
    access: int = 0
    category: str | None = None
    value_on: Word | None = None
    value_off: Word | None = None


class _Definition(Announcement):
    exposes: tuple[_Expose, ...] = ()


class _Device(Announcement):
    friendly_name: str
    ieee_address: str = ""
    disabled: bool | None = None
    definition: _Definition | None = None


class _BridgeConfig(Announcement):
    advanced: dict[str, Any] | None = None
    availability: bool | dict[str, Any] | None = None
    device_options: dict[str, Any] | None = None
    devices: dict[str, dict[str, Any]] | None = None


class _BridgeInfo(Announcement):
    config: _BridgeConfig = _BridgeConfig()


def read_device_lists(messages: Mapping[str, bytes], findings: Findings) -> None:
    for topic, payload in messages.items():
        if (base := topic.removesuffix("/bridge/devices")) == topic:
            continue
        bridge = _bridge_config(messages.get(f"{base}/bridge/info", b""))
        for device in _devices(topic, payload, findings):
            exposes = _readings(device)
            if exposes or device.disabled:
                findings.topics.add(f"{base}/{device.friendly_name}")
                findings.entity_names.update(_entity_names(device))
            if exposes and device.disabled:
                findings.left_out["disabled in Zigbee2MQTT"].append(device.friendly_name)
            elif exposes:
                warnings = tuple(_warnings(bridge, device))
                findings.candidates += (_candidate(base, device, each, warnings) for each in exposes)


def _devices(topic: str, payload: bytes, findings: Findings) -> Iterator[_Device]:
    try:
        entries = TypeAdapter(list[Any]).validate_json(payload)
    except ValidationError:
        entries = [None]
    for entry in entries:
        try:
            yield _Device.model_validate(entry)
        except ValidationError:
            findings.left_out["not readable"].append(topic)


def _bridge_config(info: bytes) -> _BridgeConfig:
    try:
        return _BridgeInfo.model_validate_json(info).config
    except ValidationError:
        return _BridgeConfig()  # Zigbee2MQTT's defaults


def _readings(device: _Device) -> list[_Expose]:
    """The device's main reading, once for each endpoint that has it."""
    usable = [
        expose
        for expose in (device.definition.exposes if device.definition else ())
        if expose.access & (_PUBLISHED | _SETTABLE) == _PUBLISHED and not expose.category
    ]
    return next(filter(None, ([each for each in usable if each.name == name] for name in _SENSES)), [])


def _entity_names(device: _Device) -> Iterator[str]:
    for name in (device.friendly_name, device.ieee_address):
        for expose in device.definition.exposes if device.definition else ():
            yield readable(f"{name} {expose.property}")


def _candidate(base: str, device: _Device, expose: _Expose, warnings: tuple[str, ...]) -> Candidate:
    label, name = device.friendly_name, expose.name or ""
    settings = {"adapter": "zigbee2mqtt", "device": label}
    if base != DEFAULT_BASE:
        settings["base"] = base
    field = expose.property or name
    if field != name:
        settings["field"] = field
        label += field.removeprefix(name)
    usual = ("false", "true") if name == "contact" else ("true", "false")
    if expose.value_on and expose.value_off and (expose.value_on, expose.value_off) != usual:
        settings |= {"on": expose.value_on, "off": expose.value_off}
    return Candidate(label, _SENSES[name], settings, warnings=warnings)


def _warnings(bridge: _BridgeConfig, device: _Device) -> Iterator[str]:
    options = (bridge.device_options or {}) | (bridge.devices or {}).get(device.ieee_address, {})
    # Version 1 turned availability on by naming it; version 2 has `enabled`.
    followed = bridge.availability
    if isinstance(followed, dict):
        followed = followed.get("enabled", True)
    if not options.get("qos"):
        yield QOS_0
    if options.get("availability", bool(followed)) is False:
        yield NO_AVAILABILITY
    if options.get("debounce") or options.get("throttle"):
        yield MERGES
    if (bridge.advanced or {}).get("output") == "attribute":
        yield NO_JSON
