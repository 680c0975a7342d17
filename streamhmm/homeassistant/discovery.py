"""The one message that describes the device and its entities."""

import json
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from typing import Any

from streamhmm.config import Config
from streamhmm.homeassistant.labelling import NOT_SET
from streamhmm.homeassistant.topics import Topics, readable, safe_id

NO_VALUE = "None"  # Home Assistant shows this payload as "unknown"
PRESS = "PRESS"

Entities = dict[str, dict[str, Any]]


def discovery_message(
    config: Config, activities: Sequence[str], *, reportable: Sequence[str], retired: Iterable[str]
) -> str:
    """Home Assistant ignores activities that are not `reportable`, and drops the `retired` ones' sensors."""
    topics = Topics(config)
    entities = (
        _activity_entities(topics, reportable)
        | {_steady_key(activity): _steady_entity(topics, activity) for activity in activities}
        | _controls(topics, label_choices(config, activities))
        | _routine_entities(config)
        | _alert_entities(config)
    )
    for key, entity in entities.items():
        entity["unique_id"] = f"{topics.device_id}__{key}"
        object_id = f"{readable(config.name) or 'home'}_{readable(entity['name']) or readable(key)}"
        entity["default_entity_id"] = f"{entity['platform']}.{object_id}"
    # Leaving an entity out would not remove it.
    removals = {_steady_key(activity): {"platform": "binary_sensor"} for activity in retired}
    return json.dumps(
        {
            "device": {
                "identifiers": [topics.device_id],
                "name": _title(config.name),
                "model": "streamhmm",
            },
            "origin": {"name": "streamhmm", "sw_version": version("streamhmm")},
            "availability_topic": config.topic("availability"),
            "qos": 1,
            "components": entities | removals,
        }
    )


def label_choices(config: Config, activities: Sequence[str]) -> list[str]:
    """The configured activities are among them, so that a new one can be taught."""
    return list(dict.fromkeys([NOT_SET, *activities, *config.activities]))


def _entity(platform: str, name: str, icon: str | None = None, **settings: Any) -> dict[str, Any]:
    return {"platform": platform, "name": name, **({"icon": f"mdi:{icon}"} if icon else {}), **settings}


def _title(name: str) -> str:
    return name[0].upper() + name[1:].replace("_", " ")


def _steady_key(activity: str) -> str:
    return f"is_{safe_id(activity)}"


def _steady_entity(topics: Topics, activity: str) -> dict[str, Any]:
    return _entity("binary_sensor", _title(activity), state_topic=topics.steady(activity))


def _activity_entities(topics: Topics, options: Sequence[str]) -> Entities:
    return {
        "activity": _entity(
            "sensor",
            "Activity",
            "home-account",
            state_topic=topics.activity,
            device_class="enum",
            options=options,
        ),
        "confidence": _entity(
            "sensor", "Confidence", "gauge", state_topic=topics.confidence, unit_of_measurement="%"
        ),
    }


def _controls(topics: Topics, choices: Sequence[str]) -> Entities:
    return {
        "label": _entity(
            "select",
            "What I am doing now",
            "tag-text",
            state_topic=topics.label,
            command_topic=topics.set_label,
            options=choices,
        ),
        "retrain": _entity(
            "button", "Retrain", "school", command_topic=topics.retrain, entity_category="config"
        ),
    }


def _reading(topic: str, value: str, *attributes: str) -> dict[str, str]:
    """Settings that read JSON. Attributes are picked, since each change of one is a row in the recorder."""
    settings = {"state_topic": topic, "value_template": f"{{{{ {value} }}}}"}
    if attributes:
        picked = ", ".join(f"'{name}': value_json.{name}" for name in attributes)
        settings["json_attributes_topic"] = topic
        settings["json_attributes_template"] = f"{{{{ {{{picked}}} | tojson }}}}"
    return settings


def _routine_entities(config: Config) -> Entities:
    routine, forecast = config.topic("routine"), config.topic("forecast")
    percent = "none if value_json.unusualness is none else (100 * value_json.unusualness) | round | int"
    return {
        "routine": _entity("sensor", "Kind of day", "calendar-today", **_reading(routine, "value_json.kind")),
        "unusualness": _entity(
            "sensor",
            "Unusualness",
            "calendar-question",
            unit_of_measurement="%",
            **_reading(routine, percent, "unusual", "reason"),
        ),
        "forecast": _entity(
            "sensor",
            "Next activity",
            "skip-next",
            **_reading(forecast, "value_json.next_activity", "in_15_minutes", "in_60_minutes"),
        ),
    }


def _alert_entities(config: Config) -> Entities:
    alerts = config.topic("alerts")

    def problem(name: str, count: str) -> dict[str, Any]:
        state = _reading(alerts, f"'ON' if value_json.{count} else 'OFF'")
        return _entity("binary_sensor", name, device_class="problem", **state)

    # A state longer than 255 characters would be shown as unknown.
    latest = _reading(alerts, "(value_json.message or 'No alerts') | truncate(255, leeway=0)", "active")
    return {
        "care_alert": problem("Care alert", "about_person"),
        "equipment_alert": problem("Equipment alert", "equipment"),
        "latest_alert": _entity("sensor", "Latest alert", "message-alert", **latest),
        "snooze": _entity(
            "button",
            "Snooze alerts",
            "bell-sleep",
            command_topic=config.topic("alerts/snooze"),
            payload_press="8",  # hours
        ),
    }
