"""Sensors that announce themselves to Home Assistant."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import ValidationError

from streamhmm.homeassistant.topics import readable
from streamhmm.setup.entities import Entity, read_entities
from streamhmm.setup.findings import Candidate, Findings, Sense
from streamhmm.setup.templates import recognise

OURS = "streamhmm"
SENSES: dict[str | None, Sense] = {
    **dict.fromkeys(["door", "window", "opening", "garage_door"], Sense.CONTACT),
    **dict.fromkeys(["occupancy", "presence"], Sense.OCCUPANCY),
    "motion": Sense.MOTION,
    "vibration": Sense.VIBRATION,
    "moisture": Sense.MOISTURE,
    None: Sense.UNSTATED,
}

QOS_0 = (
    "These are announced with QoS 0. If they send at QoS 0, events are lost whenever streamhmm is not "
    "connected. Have them send at QoS 1, or set `queue_qos0_messages true` in Mosquitto."
)
NO_AVAILABILITY = (
    "These have no availability topic, so a dead one looks like a quiet room. "
    "If they repeat their state, give them `expire_after`."
)


def topics(prefix: str) -> list[str]:
    return [f"{prefix}/{form}/{ids}/config" for form in ("binary_sensor", "device") for ids in ("+", "+/+")]


def read_discovery(messages: Mapping[str, bytes], prefix: str, findings: Findings) -> None:
    form = re.compile(rf"{re.escape(prefix)}/(binary_sensor|device)/(?:[^/]+/)?([^/]+)/config")
    for topic, payload in messages.items():
        if not (levels := form.fullmatch(topic)):
            continue
        platform, object_id = levels.groups()
        try:
            entities = read_entities(platform, payload)
        except ValidationError:
            findings.left_out["not readable"].append(topic)
            continue
        for entity in entities:
            _consider(entity, object_id, findings)


def _consider(entity: Entity, object_id: str, findings: Findings) -> None:
    label, topic = _label(entity) or object_id, entity.full_topic(entity.state_topic)
    full_name = f"{entity.device.name or ''} {entity.name or entity.device_class or ''}"
    findings.entity_names.update(map(readable, (label, full_name, entity.entity_id.rpartition(".")[2])))
    ours = entity.origin.name == OURS or entity.unique_id.startswith(OURS) or topic.startswith(f"{OURS}/")
    if ours or not topic or topic in findings.topics or entity.category or entity.device_class not in SENSES:
        return
    if not entity.enabled:
        findings.left_out["disabled by default"].append(label)
    elif source := recognise(entity.template, entity.on, entity.off):
        settings: dict[str, Any] = {"topic": topic, "field": source.field}
        if (source.on, source.off) != (["ON"], ["OFF"]):
            settings |= {"on": source.on, "off": source.off}
        settings |= {"auto_off": entity.off_delay, "expire_after": entity.expire_after}
        settings["availability"] = list(_availability(entity))
        settings = {key: value for key, value in settings.items() if value}
        sense, warnings = SENSES[entity.device_class], tuple(_warnings(entity, settings))
        findings.candidates.append(Candidate(label, sense, settings, entity.device.area or "", warnings))
    else:
        findings.left_out["has a value template of an unknown shape, and templates are never run"].append(
            label
        )


def _label(entity: Entity) -> str:
    device, name = entity.device.name or "", entity.name or ""
    return name if name.lower().startswith(device.lower()) else f"{device} {name}".strip()


def _availability(entity: Entity) -> Iterator[str | dict[str, Any]]:
    listed = entity.availability or (entity.one_availability,)
    if entity.availability_mode == "any" and len(listed) > 1:
        return  # we would require all of them
    for each in listed:
        if each.topic and (source := recognise(each.template, each.online, each.offline)):
            keys: dict[str, Any] = {"field": source.field} if source.field else {}
            if (source.on, source.off) != (["online"], ["offline"]):
                keys |= {"online": source.on, "offline": source.off}
            topic = entity.full_topic(each.topic)
            yield {"topic": topic, **keys} if keys else topic


def _warnings(entity: Entity, settings: dict[str, Any]) -> Iterator[str]:
    if not entity.qos:
        yield QOS_0
    if not settings.keys() & {"availability", "expire_after"}:
        yield NO_AVAILABILITY
