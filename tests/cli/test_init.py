import stat
import subprocess

import pytest
from click.testing import CliRunner

from streamhmm.cli import main
from streamhmm.config import load_config
from streamhmm.setup import collecting
from tests.setup.announcements import HOME, binary, payloads, zigbee_device
from tests.support.brokers import MOSQUITTO, Mosquitto
from tests.support.waiting import eventually, free_port

DEVICES = "zigbee2mqtt/bridge/devices"


@pytest.fixture
def output(tmp_path):
    return tmp_path / "home.toml"


@pytest.fixture
def init(output, monkeypatch):
    monkeypatch.setattr(collecting, "QUIET_SECONDS", 0.5)

    def run(port, *options, answers=None):
        arguments = ["init", "--output", output, "--host", "127.0.0.1", "--port", port, *options]
        return CliRunner().invoke(main, list(map(str, arguments)), input=answers, catch_exceptions=False)

    return run


def announce(broker, messages, **options):
    client = broker.client(**options)
    for topic, payload in payloads(messages).items():
        client.publish(topic, payload, retain=True)
    return client


def test_from_a_broker_to_a_running_daemon(broker, init, output, daemon_for):
    devices = announce(broker, HOME)
    result = init(broker.port, "--yes")
    assert "QoS 0" in result.stderr
    assert "availability is off" in result.stderr
    assert len(load_config(output).sensors) == 8
    states = broker.client("streamhmm/home/availability")
    daemon = daemon_for(output.read_text() + "[web]\nenabled = false\n").start()
    eventually(lambda: "online" in states.texts("streamhmm/home/availability") or daemon.process.poll())
    devices.publish("zigbee2mqtt/kitchen/fridge", {"contact": False})
    eventually(
        lambda: ("kitchen_fridge", "on") in [(r["sensor"], r["state"]) for r in daemon.export("events")]
    )

    again = output.with_name("again.toml")  # now that our own entities are on the broker
    init(broker.port, "--yes", "--output", again)
    assert load_config(again).sensors == load_config(output).sensors


def test_proposals_can_be_corrected_and_skipped(broker, init, output):
    announce(broker, {DEVICES: [zigbee_device(name, binary("contact")) for name in ("a", "b", "fridge")]})
    init(broker.port, answers="n\nlarder\nCupboard\nkitchen\nskip\n\nnone\n")
    sensors = load_config(output).sensors
    assert {name: (each.kind, each.room) for name, each in sensors.items()} == {
        "a": ("cupboard", "kitchen"),
        "fridge": ("fridge", None),
    }


def test_names_cannot_steer_the_terminal(broker, init):
    entity = {"name": "\x1b[2J\x9b\u202e door", "stat_t": "door\u202e", "val_tpl": "{{ 1 }}"}
    readable = {**entity, "val_tpl": None}
    announce(
        broker, {f"homeassistant/binary_sensor/{n}/config": each for n, each in enumerate([entity, readable])}
    )
    shown = init(broker.port, "--yes").output
    assert "\\u001b[2J" in shown
    assert shown.replace("\n", "").isprintable()


def test_an_empty_broker_gives_a_file_to_fill_in(broker, init, output):
    assert "without sensors" in init(broker.port, "--yes", "--discovery-prefix", "ha").output
    head, examples = output.read_text().split("serial port:\n")
    output.write_text(head + examples.replace("# ", "").replace("#", ""))
    config = load_config(output)
    assert (list(config.sensors), config.homeassistant.prefix) == (["garden_door", "bed_mat"], "ha")


def test_it_never_overwrites(init, output):
    output.write_text("mine")
    assert "exists" in init(free_port(), "--yes").stderr
    assert output.read_text() == "mine"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "cannot reach the broker at 127.0.0.1"),
        (["--password", "secret"], "a password needs a username"),
        (["--timezone", "Europe/Madird"], "did you mean 'Europe/Madrid'"),
        (["--ca-file", "absent.pem"], "no certificate could be read"),
    ],
)
def test_a_failure_is_explained_and_leaves_no_file(init, output, options, message):
    result = init(free_port(), "--yes", *options)
    assert (result.exit_code, output.exists()) == (1, False)
    assert message in result.stderr


@pytest.mark.skipif(not MOSQUITTO, reason="needs Mosquitto")
def test_a_password_is_asked_for_and_kept_private(tmp_path, init, output):
    password = 'se"cr\\et'
    subprocess.run(["mosquitto_passwd", "-b", "-c", tmp_path / "users", "pi", password], check=True)
    broker = Mosquitto(tmp_path)
    broker.settings = f"password_file {tmp_path / 'users'}"
    try:
        announce(broker.start(), HOME, login=("pi", password))
        assert "refused the login" in init(broker.port, "--username", "pi", answers="wrong\n").stderr
        assert password not in init(broker.port, "--username", "pi", answers=f"{password}\ny\n").output
    finally:
        broker.stop()
    assert load_config(output).mqtt.password.get_secret_value() == password
    assert stat.S_IMODE(output.stat().st_mode) == 0o600
