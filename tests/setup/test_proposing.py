"""From announcements to proposals, and on through the written file to readings."""

import json
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamhmm.adapters import Decoder
from streamhmm.config import Config
from streamhmm.home import Kind
from streamhmm.homeassistant.discovery import discovery_message
from streamhmm.homeassistant.topics import Topics
from streamhmm.setup import zigbee2mqtt
from streamhmm.setup.proposing import survey
from streamhmm.setup.writing import configuration
from tests.adapters.mutations import mutations_of
from tests.setup.announcements import HOME, binary, payloads, zigbee_device

DEVICES = "zigbee2mqtt/bridge/devices"
ENTITY = "homeassistant/binary_sensor/it/config"


def propose(messages):
    return {each.name: each for each in survey(payloads(messages), "homeassistant").proposals}


def written(messages):
    return configuration("UTC", {"host": "broker"}, "homeassistant", list(propose(messages).values()))


def decoder_for(messages):
    return Decoder(Config.model_validate(tomllib.loads(written(messages))))


def test_each_sensor_is_proposed_once_with_its_kind_and_room():
    assert {name: (each.kind, each.room) for name, each in propose(HOME).items()} == {
        "back_door": ("entrance", "hall"),
        "bathroom_motion": ("motion", "bathroom"),
        "bedroom_radar": ("motion", "bedroom"),
        "hall_front_door": ("entrance", "hall"),
        "kettle": ("appliance", "kitchen"),
        "kitchen_fridge": ("fridge", "kitchen"),
        "node_bed_mat": ("bed", "bedroom"),
        "sofa": ("seat", None),
    }


@pytest.mark.parametrize(
    ("name", "sense", "corrected_kind", "inverted"),
    [
        ("bed", "contact", None, True),
        ("bed", "contact", Kind.DOOR, False),
        ("spare", "contact", Kind.SEAT, True),
        ("bed", "occupancy", None, False),
    ],
)
def test_a_mat_that_closes_a_contact_is_on_while_occupied(name, sense, corrected_kind, inverted):
    (proposal,) = propose({DEVICES: [zigbee_device(name, binary(sense))]}).values()
    text = configuration(
        "UTC", {}, "homeassistant", [proposal._replace(kind=corrected_kind or proposal.kind)]
    )
    assert Config.model_validate(tomllib.loads(text)).sensors[name].invert is inverted


def test_what_is_left_out_is_named():
    left_out = survey(payloads(HOME), "homeassistant").left_out
    assert sorted(left_out.values()) == [["Odd door"], ["old door"], ["washer leak", "workday"]]


@pytest.mark.parametrize(
    ("topic", "payload", "said"),
    [
        (
            "zigbee2mqtt/hall/front door",
            '{"contact":false,"vibration":false}',
            ("hall_front_door", True, True),
        ),
        ("zigbee2mqtt/kettle", '{"power":2000}', ("kettle", True, True)),
        ("zwave/7/113/0/Access_Control/Door_state", '{"value":23}', ("back_door", False, True)),
        ("zwave/7/status", '{"value":false}', ("back_door", None, False)),
        ("shellies/motion/info", '{"sensor":{"motion":true}}', ("bathroom_motion", True, True)),
        ("node/binary_sensor/bed_mat/state", "ON", ("node_bed_mat", True, True)),
        ("node/status", "offline", ("node_bed_mat", None, False)),
        ("ha/binary_sensor/lumi_7/state", "on", ("sofa", True, True)),
    ],
)
def test_the_written_file_reads_the_devices(topic, payload, said):
    assert [report[:3] for report in decoder_for(HOME).mqtt(topic, payload.encode())] == [said]


def test_a_delay_that_runs_inside_home_assistant_is_ours_to_run():
    assert decoder_for(HOME).auto_off("bathroom_motion") == 30


def test_endpoints_other_values_and_another_base():
    exposes = binary("contact", "_l1"), binary("contact", "_l2", value_on="OPEN", value_off="SHUT")
    decoder = decoder_for({"home/z2m/bridge/devices": [zigbee_device("doors", *exposes)]})
    reports = decoder.mqtt("home/z2m/doors", b'{"contact_l1":true,"contact_l2":"OPEN"}')
    assert [report[:2] for report in reports] == [("doors_l1", False), ("doors_l2", True)]


def test_a_component_overrides_its_device_in_either_spelling():
    device = {"state_topic": "shared", "availability": [{"topic": "up"}], "dev": {"name": "Hub"}}
    door = {"p": "binary_sensor", "name": "Door", "stat_t": "own", "avty_t": "door/up"}
    child = {"cmps": {"pir": {"p": "binary_sensor", "name": "PIR"}}}
    found = propose({"homeassistant/device/hub/config": {**device, "cmps": {"door": door}, "cdevs": [child]}})
    assert found["hub_door"].settings == {"topic": "own", "availability": ["door/up"]}
    assert found["hub_pir"].settings == {"topic": "shared", "availability": ["up"]}


@pytest.mark.parametrize(
    ("config", "warnings"),
    [
        ({"availability": {"enabled": False}}, [zigbee2mqtt.QOS_0, zigbee2mqtt.NO_AVAILABILITY]),
        ({"availability": {"enabled": True}, "device_options": {"qos": 1}}, []),
        ({"devices": {"0xdoor": {"qos": 1, "availability": {"timeout": 60}}}}, []),
        ({"availability": True, "devices": {"0xdoor": {"qos": 1, "debounce": 1}}}, [zigbee2mqtt.MERGES]),
        ({"availability": {}, "advanced": {"output": "attribute"}}, [zigbee2mqtt.QOS_0, zigbee2mqtt.NO_JSON]),
    ],
)
def test_risky_settings_of_the_bridge_are_pointed_out(config, warnings):
    messages = {
        DEVICES: [zigbee_device("door", binary("contact"))],
        "zigbee2mqtt/bridge/info": {"config": config},
    }
    assert list(propose(messages)["door"].warnings) == warnings


ACTIVITIES = ["sleeping", "go_to_bed", "on the sofa", "shower"]
ECHOES = {
    "ha/binary_sensor/flat_go_to_bed/state": b"on",
    "ha/binary_sensor/flat_on_the_sofa_2/state": b"off",
    "ha/binary_sensor/renamed_shower/state": b"off",
    "ha/binary_sensor/renamed_shower/friendly_name": b'"Flat Shower"',
}


def test_our_own_entities_and_their_echoes_are_never_input():
    config = Config(name="flat", timezone="UTC")
    ours = json.loads(discovery_message(config, ACTIVITIES, reportable=ACTIVITIES, retired=["old"]))
    assert len(propose(ECHOES)) == 3
    assert propose({Topics(config).discovery: ours, **ECHOES}) == {}
    assert propose({"streamhmm/flat/availability": b"offline", **ECHOES}) == {}


@pytest.mark.parametrize(
    "mark",
    [{"o": {"name": "streamhmm"}}, {"uniq_id": "streamhmm_x"}, {"~": "streamhmm/x", "stat_t": "~/bed"}],
)
def test_any_one_mark_shows_an_entity_to_be_ours(mark):
    assert len(propose({ENTITY: {"name": "Bed", "stat_t": "bed"}})) == 1
    assert propose({ENTITY: {"name": "Bed", "stat_t": "bed", **mark}}) == {}


@given(st.text(min_size=1))
def test_any_name_stays_text(name):
    text = written({ENTITY: {"name": name, "dev_cla": "door", "stat_t": "door", "pl_on": f"<{name}>"}})
    assert text.replace("\n", "").isprintable()
    (sensor,) = Config.model_validate(tomllib.loads(text)).sensors.values()
    assert sensor.on == (f"<{name}>",)


def test_equal_names_are_numbered():
    doors = [zigbee_device(name, binary("contact")) for name in ("Дверь", "дверь!", "…")]
    assert set(tomllib.loads(written({DEVICES: doors}))["sensors"]) == {"дверь", "дверь_2", "sensor"}


@pytest.mark.parametrize(
    "payload",
    [
        b"[" * 100_000,
        b'{"qos":' + b"9" * 10_000 + b"}",
        b"\xff",
        b"7",
        b'{"name":"\\ud800"}',
        b'{"off_dly":1e999}',
    ],
    ids=range(6),
)
@pytest.mark.parametrize("topic", [DEVICES, ENTITY, "homeassistant/device/it/config"])
def test_an_unreadable_announcement_costs_no_other(topic, payload):
    assert "back_door" in propose({**HOME, topic: payload})


@pytest.mark.parametrize("keys", [{"stat_t": "a/#/b"}, {"stat_t": "a\0"}, {"pl_on": "off"}, {"off_dly": -1}])
def test_settings_that_would_not_load_are_left_out(keys):
    found = survey(payloads({ENTITY: {"name": "Door", "stat_t": "door", **keys}}), "homeassistant")
    assert found == ([], {"not readable": ["Door"]})


@given(st.data())
def test_whatever_is_announced_gives_a_file_that_loads(data):
    topic = data.draw(st.sampled_from([topic for topic, each in HOME.items() if not isinstance(each, bytes)]))
    messages = {topic: data.draw(mutations_of(HOME[topic]))}
    assert bool(decoder_for(messages).topics) == bool(propose(messages))
