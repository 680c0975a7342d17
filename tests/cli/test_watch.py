import signal
import subprocess

import pytest

from tests.support.processes import COMMAND
from tests.support.waiting import eventually


class Watch:
    def __init__(self, config):
        self._output = config.with_suffix(".watched")
        with self._output.open("w") as output:
            self.process = subprocess.Popen(
                [*COMMAND, "watch", "--config", config], stdout=output, stderr=output
            )

    def shows(self, text):
        eventually(lambda: text in self._output.read_text() or self.process.poll() is not None)
        assert text in self._output.read_text()


@pytest.fixture
def daemon(broker, pty, daemon_for):
    return daemon_for(f"""
        web.enabled = false
        mqtt = {{ host = "127.0.0.1", port = {broker.port} }}
        serial.hub.port = "{pty.path}"
        sensors.fridge = {{ adapter = "zigbee2mqtt", device = "fridge" }}
        sensors.pir = {{ topic = "pir", on = "motion" }}
        sensors.bed = {{ serial = "hub", invert = true }}""")


@pytest.fixture
def watch(broker, daemon):
    broker.client().publish("zigbee2mqtt/fridge", {"contact": True}, retain=True)
    watch = Watch(daemon.config)
    try:
        watch.shows('zigbee2mqtt/fridge  {"contact": true}  (retained)\n          -> fridge: off, a level')
        watch.shows("serial.hub  reading")
        yield watch
    finally:
        watch.process.kill()
        watch.process.wait()


def test_messages_are_shown_as_received_and_as_understood(broker, pty, watch):
    devices = broker.client()
    devices.publish("zigbee2mqtt/fridge", {"contact": False, "battery": 9, "battery_low": True})
    watch.shows("-> fridge: on, battery 9%, battery low")
    devices.publish("zigbee2mqtt/bridge/state", "offline")
    watch.shows("-> fridge: unavailable")
    devices.publish("pir", "motion")
    watch.shows("-> pir: on, off again in 10 s")
    devices.publish("pir", b"\x1b[2J\xff")
    watch.shows("pir  \\u001b[2J\\xff\n          -> not understood: pir:")
    pty.write(b"bed,0\nsofa,1\n")
    watch.shows("serial.hub  bed,0\n          -> bed: on")
    watch.shows("serial.hub  sofa,1\n          -> nothing about a configured sensor")
    watch.process.send_signal(signal.SIGINT)
    assert watch.process.wait(30) == 0


def test_a_daemon_gets_the_port_and_every_message(broker, pty, daemon, watch):
    status = broker.client("streamhmm/home/availability")
    daemon.start().wait_for_log("serial.hub: reading")
    watch.shows("from its journal")
    eventually(lambda: status.texts("streamhmm/home/availability"))
    pty.write(b"bed,0\nbed,1\n" * 20 + b"bed,0\n")
    status.publish("zigbee2mqtt/fridge", {"contact": False})
    watch.shows("(journal) -> bed: on")
    watch.shows("-> fridge: on")
    eventually(lambda: [row["state"] for row in daemon.export("events")].count("on") == 21 + 1)
    assert status.texts("streamhmm/home/availability") == ["online"]
