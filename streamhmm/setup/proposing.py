"""From what a broker holds to the sensors worth proposing."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from itertools import count
from typing import Any, NamedTuple

from pydantic import ValidationError

from streamhmm.adapters import Decoder
from streamhmm.config import Config
from streamhmm.errors import UserError
from streamhmm.home import Kind, Room
from streamhmm.setup import discovery, statestream, zigbee2mqtt
from streamhmm.setup.findings import Findings, Sense
from streamhmm.setup.guessing import guess_kind, guess_room

MAX_LABEL_LENGTH = 100
# Above any kitchen appliance's standby, and below its work.
APPLIANCE_WATTS = {"on_above": 100, "off_below": 20}


class Proposal(NamedTuple):
    name: str
    label: str
    sense: Sense
    kind: Kind
    room: Room | None
    settings: dict[str, Any]
    warnings: tuple[str, ...] = ()

    @property
    def is_mat_on_contact(self) -> bool:
        """Weight closes a mat, and a closed contact reads as off."""
        return self.sense is Sense.CONTACT and self.kind in (Kind.BED, Kind.SEAT)


class Survey(NamedTuple):
    proposals: list[Proposal]
    left_out: Mapping[str, list[str]]  # labels, by reason


def announcement_topics(prefix: str) -> list[str]:
    return [*zigbee2mqtt.TOPICS, *discovery.topics(prefix), *statestream.TOPICS]


def survey(messages: Mapping[str, bytes], prefix: str) -> Survey:
    """`messages` holds the last payload of each announcement topic; `prefix` is that of discovery."""
    messages = {topic: messages[topic] for topic in sorted(messages) if messages[topic]}
    findings = Findings()
    zigbee2mqtt.read_device_lists(messages, findings)
    discovery.read_discovery(messages, prefix, findings)
    statestream.read_statestream(messages, findings)
    proposals: dict[str, Proposal] = {}
    for candidate in findings.candidates:
        label = candidate.label[:MAX_LABEL_LENGTH]
        settings = candidate.settings | (APPLIANCE_WATTS if candidate.sense is Sense.POWER else {})
        if not (kind := guess_kind(label, candidate.sense)):
            if candidate.sense is not Sense.POWER:
                findings.left_out["nothing in the name says what it senses"].append(label)
        elif not _is_readable(settings):
            findings.left_out["not readable"].append(label)
        else:
            name = _free_name(label, proposals)
            room = guess_room(label, candidate.area[:MAX_LABEL_LENGTH], kind)
            proposals[name] = Proposal(name, label, candidate.sense, kind, room, settings, candidate.warnings)
    return Survey(sorted(proposals.values(), key=lambda proposal: proposal.name), findings.left_out)


def gather_warnings(proposals: Iterable[Proposal]) -> dict[str, list[str]]:
    """Each warning once, with the sensors that it is about."""
    names = defaultdict(list)
    for proposal in proposals:
        for warning in proposal.warnings:
            names[warning].append(proposal.name)
    return names


def _is_readable(settings: dict[str, Any]) -> bool:
    try:
        Decoder(Config.model_validate({"timezone": "UTC", "mqtt": {}, "sensors": {"candidate": settings}}))
    except (ValidationError, UserError):
        return False
    return True


def _free_name(label: str, taken: Container[str]) -> str:
    stem = "_".join(re.findall(r"[^\W_]+", label.lower())) or "sensor"
    return next(name for n in count(1) if (name := stem if n == 1 else f"{stem}_{n}") not in taken)
