import re

import pytest

from streamhmm.adapters import Decoder, Malformed
from streamhmm.config import load_config
from streamhmm.errors import UserError
from streamhmm.home import Report


@pytest.fixture
def decoder_for(tmp_path):
    def make(sensors, sources='mqtt = {}\nserial.hub.port = "tty"'):
        path = tmp_path / "home.toml"
        path.write_text(f'timezone = "Europe/Madrid"\n{sources}\n[sensors]\n{sensors}')
        return Decoder(load_config(path))

    return make


def test_sources_topics_and_timers(decoder_for):
    decoder = decoder_for("""
        door = { adapter = "zigbee2mqtt", device = "hall/front door" }
        pir = { adapter = "zigbee2mqtt", device = "pir", auto_off = 45, availability = [] }
        bed = { serial = "hub", expire_after = 200 }""")
    leaves = {"hall/front door", "hall/front door/availability", "bridge/state", "pir"}
    assert sorted(decoder.topics) == sorted(f"zigbee2mqtt/{leaf}" for leaf in leaves)
    assert [decoder.source_of(name) for name in ("door", "bed")] == ["mqtt", "serial.hub"]
    assert [decoder.auto_off(name) for name in ("door", "pir")] == [None, 45]
    assert [decoder.expire_after(name) for name in ("door", "bed")] == [None, 200]


def test_a_time_without_an_offset_is_in_the_configured_zone(decoder_for):
    decoder = decoder_for('bed.serial = "hub"\nfridge.topic = "fridge"')
    assert decoder.serial("hub", b"bed,on,2026-03-04T07:15:02")[0].time == 1772604902
    assert decoder.mqtt("fridge", b'{"state":true,"time":"2026-03-04T07:15:02.5"}')[0].time == 1772604902.5


def test_a_board_may_keep_sending_a_former_name(decoder_for):
    decoder = decoder_for('bed = { serial = "hub", formerly = ["mat"] }')
    assert decoder.serial("hub", b"mat,on") == decoder.serial("hub", b"bed,on") == [Report("bed", True, True)]
    assert decoder.serial("other", b"bed,on") == []


def test_one_sensors_bad_value_does_not_cost_another_its_event(decoder_for):
    decoder = decoder_for('a = { topic = "both", field = "a" }\nb = { topic = "+", field = "b" }')
    assert decoder.mqtt("both", b'{"a":"ajar","b":1}') == [Report("b", True, True)]
    with pytest.raises(Malformed, match="a: 'ajar' is not one of on, 1, true, open, off"):
        decoder.mqtt("both", b'{"a":"ajar"}')


def test_true_is_not_1(decoder_for):
    decoder = decoder_for('it = { topic = "it", field = "v", on = 1, off = 0 }')
    assert decoder.mqtt("it", b'{"v":1.0}')[0].on
    with pytest.raises(Malformed):
        decoder.mqtt("it", b'{"v":true}')


def test_a_bad_battery_level_does_not_cost_the_event(decoder_for):
    decoder = decoder_for('it.topic = "it"')
    for battery in ("255", "NaN", '"low"', "[]", "true", "1" + "0" * 400):
        assert decoder.mqtt("it", f'{{"state":"on","battery":{battery}}}'.encode()) == [
            Report("it", True, True)
        ]


@pytest.mark.parametrize(
    "payload",
    [
        b"[" * 60_000,
        b'{"state":' * 5000,
        b'{"state":' + b"9" * 5000 + b"}",
        b'{"state":' + b"9" * 400 + b"}",
        b'{"state":1e999}',
        b'{"state":true}',
        b'{"state":[1]}',
        b'{"state":"\\ud800"}',
        b'{"state":1,"time":17}',
        b'{"state":1,"time":"2026-13-01"}',
        b"\xff\xfe",
        b"1" + b" " * 70_000 + b"1",
    ],
    ids=range(12),
)
def test_hostile_payloads_are_malformed(decoder_for, payload):
    with pytest.raises(Malformed):
        decoder_for('it = { topic = "it", on_above = 0 }').mqtt("it", payload)


def test_passing_gateways_leave_bounded_memory(decoder_for):
    decoder = decoder_for('it = { adapter = "theengs", device = "AABBCC001122" }')
    for payload, gateways in ((b"online", 1000), (b"offline", 32)):
        reports = [decoder.mqtt(f"home/{number}/LWT", payload) for number in range(gateways)]
    assert reports[-2:] == [[Report("it", available=True)], [Report("it", available=False)]]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('kind = "bed"', "it has no source"),
        ('adapter = "zigbee2mqt", device = "x"', "did you mean 'zigbee2mqtt'?"),
        ('adapter = "zigbee2mqtt"', "needs device: its friendly name"),
        ('adapter = "zigbee2mqtt", device = "a/#"', "device 'a/#' should be its friendly name"),
        ('adapter = "zigbee2mqtt", device = "x", topic = "x"', "no use for topic"),
        ('adapter = "zigbee2mqtt", device = "x", serial = "hub"', "no use for the key serial"),
        ('adapter = "rflink", device = "a/b"', "needs the key serial"),
        ('adapter = "statestream", device = "binary_sensor.x"', "needs base"),
        ('adapter = "tasmota-rf", device = "bridge"', "needs on: the code"),
        ('adapter = "shelly-gen2", device = "x", field = "imput:0"', "did you mean 'input:0'?"),
        ('adapter = "theengs", device = "AABBCC001122", on_above = 1', "needs field"),
        ('topic = "x", device = "x"', "device goes with an adapter"),
        ('topic = "x", serial = "hub"', "no use for topic"),
        ('topic = ""', "'' is not an MQTT topic"),
        ('topic = "a/#/b"', "is not an MQTT topic"),
        ('topic = "a\\u0001"', "is not an MQTT topic"),
        ('topic = "a\\uffff"', "is not an MQTT topic"),
        (f'topic = "{"/" * 300}"', "is not an MQTT topic"),
        ('topic = "x", availability = "a+"', "'a+' is not an MQTT topic"),
        ('topic = "x", on = "A", off = "a"', "'a' cannot mean both on and off"),
        ('topic = "x", on = {}', "should be a word, a number, true or false"),
        ('topic = "x", off_below = 1', "off_below needs on_above"),
        ('topic = "x", on_above = 1, off_below = 2', "must not exceed on_above"),
        ('topic = "x", on_above = 1, on = 1', "not both"),
    ],
)
def test_a_mistake_names_the_sensor_and_the_cause(decoder_for, keys, message):
    with pytest.raises(UserError, match=rf"sensors\.it.*{re.escape(message)}"):
        decoder_for(f"it = {{ {keys} }}")


def test_a_topic_needs_a_broker(decoder_for):
    with pytest.raises(UserError, match=r"needs an \[mqtt\] section"):
        decoder_for('it.topic = "it"', sources="")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[[messages]]\ntopik = "a"', r"own.toml: messages.0.topik: unknown key; did you mean 'topic'"),
        ('[[messages]]\ntopic = "{devise}"\nstate = {}', r"uses \{devise\}; did you mean 'device'"),
        ("[[messages]]\nstate = {}", "each needs a topic"),
        ('pattern = "("\nmessages = []', "own.toml: pattern: .* regular expression"),
    ],
)
def test_a_mistake_in_the_users_own_adapter(decoder_for, tmp_path, text, message):
    (tmp_path / "devices").mkdir()
    (tmp_path / "devices/own.toml").write_text(text)
    with pytest.raises(UserError, match=message):
        decoder_for('it = { adapter = "own", device = "x" }')
