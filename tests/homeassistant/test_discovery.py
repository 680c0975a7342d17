import json
import re

import jinja2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from streamhmm.config import Config
from streamhmm.homeassistant.discovery import discovery_message
from streamhmm.homeassistant.topics import Topics, safe_id

AWKWARD = [
    "tv",
    "TV",
    "t v",
    "t_v",
    "t/v",
    "#",
    "+",
    "料理",
    "睡眠",
    "café",
    "cafe",
    "{{ 1 }}",
    "activity",
    " tv",
]


def message(activities, name="home"):
    config = Config(name=name, timezone="UTC")
    return json.loads(discovery_message(config, activities, reportable=activities, retired=[]))


def test_ids_never_change():
    assert safe_id("go_to_bed") == "go_to_bed"
    assert safe_id("Café") == "cafe-73473dcc12"
    described = message(["sleeping"])
    assert described["origin"]["name"] == "streamhmm"
    assert described["components"]["is_sleeping"] == {
        "platform": "binary_sensor",
        "name": "Sleeping",
        "state_topic": "streamhmm/home/homeassistant/is/sleeping",
        "unique_id": "streamhmm_home__is_sleeping",
        "default_entity_id": "binary_sensor.home_sleeping",
    }


@given(st.text(min_size=1))
def test_any_name_gives_an_id_of_allowed_characters(name):
    assert re.fullmatch("[a-z0-9_-]+", safe_id(name))
    assert "__" not in safe_id(name)


def test_awkward_names_get_entities_and_topics_of_their_own():
    entities = [
        entity for home in ("a b", "a_b", "家") for entity in message(AWKWARD, home)["components"].values()
    ]
    switches = [entity["state_topic"] for entity in entities if "/is/" in entity.get("state_topic", "")]
    assert len(set(switches)) == 3 * len(AWKWARD)
    assert len({entity["unique_id"] for entity in entities}) == len(entities)
    assert all(re.fullmatch(r"[a-z_]+\.[a-z0-9]+(_[a-z0-9]+)*", e["default_entity_id"]) for e in entities)
    assert not any("{{ 1" in entity.get("value_template", "") for entity in entities)


@pytest.mark.parametrize(
    ("key", "document", "state"),
    [
        ("routine", {"kind": None}, "None"),
        ("unusualness", {"unusualness": None}, "None"),
        ("unusualness", {"unusualness": 0.29}, "29"),
        ("care_alert", {"about_person": 2, "equipment": 0}, "ON"),
        ("equipment_alert", {"about_person": 2, "equipment": 0}, "OFF"),
        ("latest_alert", {"message": ""}, "No alerts"),
        ("latest_alert", {"message": "x" * 257}, "x" * 252 + "..."),
    ],
)
def test_templates_give_states_that_home_assistant_accepts(key, document, state):
    template = jinja2.Template(message(["idle"])["components"][key]["value_template"])
    assert template.render(value_json=document) == state


def test_the_prefix_can_be_changed_but_not_to_a_wildcard():
    config = Config(timezone="UTC", homeassistant={"prefix": "ha/discovery"})
    assert Topics(config).discovery == "ha/discovery/device/streamhmm_home/config"
    for prefix in ("", "ha/", "#", "a/+"):
        with pytest.raises(ValidationError, match="begins a topic"):
            Config(timezone="UTC", homeassistant={"prefix": prefix})
