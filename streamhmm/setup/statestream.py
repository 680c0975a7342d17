"""Home Assistant's own entities, which mqtt_statestream leaves on the broker without announcing them."""

import re
from collections.abc import Mapping

from pydantic import TypeAdapter, ValidationError

from streamhmm.home import BuiltIn
from streamhmm.homeassistant.topics import readable
from streamhmm.setup.discovery import OURS, SENSES
from streamhmm.setup.findings import Candidate, Findings

_LEAVES = ("state", "device_class", "friendly_name")
TOPICS = [
    f"{OURS}/+/availability",
    *(f"{base}/binary_sensor/+/{leaf}" for base in ("+", "+/+") for leaf in _LEAVES),
]

_STATE_TOPIC = re.compile(rf"(?!{OURS}/)(?P<base>.+)/binary_sensor/(?P<object>\w+)/state")
_STATES = (b"on", b"off", b"unavailable", b"unknown")  # ESPHome has the same topics, but says ON and OFF
_TEXT = TypeAdapter(str)


def read_statestream(messages: Mapping[str, bytes], findings: Findings) -> None:
    """Passes over whatever the other sources have named, since Home Assistant only echoes that."""
    taken = {candidate.settings.get("topic") for candidate in findings.candidates}
    like_ours = _our_entity_names(messages)
    for topic, state in messages.items():
        if state not in _STATES or topic in taken or not (parts := _STATE_TOPIC.fullmatch(topic)):
            continue
        base, object_id = parts.groups()
        label = _attribute(messages, topic, "friendly_name") or object_id
        device_class = _attribute(messages, topic, "device_class")
        # Home Assistant adds a number to an id that is taken.
        names = {object_id, re.sub(r"_\d+$", "", object_id), readable(label)} - {""}
        is_echo = names & findings.entity_names or (not device_class and any(map(like_ours.fullmatch, names)))
        if not is_echo and device_class in SENSES:
            settings = {"adapter": "statestream", "base": base, "device": f"binary_sensor.{object_id}"}
            findings.candidates.append(Candidate(label, SENSES[device_class], settings))


def _our_entity_names(messages: Mapping[str, bytes]) -> re.Pattern[str]:
    """Echoes of our activities stay on the broker even after their announcement has gone."""
    homes = [readable(topic.split("/")[1]) or "home" for topic in messages if topic.startswith(f"{OURS}/")]
    return re.compile(rf"({'|'.join([OURS, *homes])})_.*|.*_({'|'.join(BuiltIn)})")


def _attribute(messages: Mapping[str, bytes], state_topic: str, name: str) -> str | None:
    try:
        return _TEXT.validate_json(messages.get(state_topic.removesuffix("state") + name, b""))
    except ValidationError:
        return None
