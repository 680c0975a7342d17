"""The automations run in benchmarks/home_assistant.py, which needs Home Assistant itself."""

import json
import re
import tomllib
from pathlib import Path

from streamhmm.adapters import Decoder
from streamhmm.config import Config
from streamhmm.homeassistant.discovery import discovery_message
from streamhmm.routines import Forecast, Today

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", (DOCS / page).read_text(), re.S)


def test_the_manual_names_exactly_the_entities_that_exist():
    activities = ["sleeping", "away", "go_to_bed"]
    message = discovery_message(Config(timezone="UTC"), activities, reportable=activities, retired=[])
    entities = {entity["default_entity_id"] for entity in json.loads(message)["components"].values()}
    assert (
        set(
            re.findall(
                r"(?:binary_sensor|sensor|select|button)\.home_\w+", (DOCS / "home-assistant.md").read_text()
            )
        )
        == entities
    )


def test_the_settings_load():
    config = Config.model_validate(tomllib.loads("".join(blocks("home-assistant.md", "toml"))))
    assert "ha/binary_sensor/fridge_door/state" in Decoder(config).topics


def test_the_example_payloads_have_the_published_keys():
    keys = [tuple(json.loads(block)) for block in blocks("routines.md", "json")]
    assert keys == [Today._fields, Forecast._fields]
