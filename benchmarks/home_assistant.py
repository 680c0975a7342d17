"""Checks a real daemon, and the manual's automations, against Home Assistant's own code. Needs Mosquitto.

Run it with the Python of a separate environment that has homeassistant, paho-mqtt and aiohasupervisor:

    python -m benchmarks.home_assistant .venv/bin/streamhmm
"""

import asyncio
import logging
import re
import signal
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml
from homeassistant import bootstrap, config_entries, const, core, loader
from homeassistant.setup import async_setup_component

from tests.support.brokers import Mosquitto
from tests.support.processes import DaemonProcess

MANUAL = Path(__file__).parents[1] / "docs" / "home-assistant.md"
AWKWARD = ["TV", "TV!", "Café / thé #1", "料理", "{{ 1 + 1 }}"]
SETTINGS = """
timezone = "UTC"
clock = "events"
web.enabled = false
retraining.every_days = 0
mqtt = {{ host = "127.0.0.1", port = {port} }}
sensors.door = {{ kind = "entrance", topic = "door" }}
sensors.bed = {{ kind = "bed", topic = "bed" }}
sensors.fridge = {{ kind = "fridge", topic = "fridge" }}
activities.kip.means = "sleeping"
"""


class Complaints(logging.Handler):
    def __init__(self):
        super().__init__(logging.WARNING)
        self.messages = []

    def emit(self, record):
        self.messages.append(self.format(record))


class Scene:
    def __init__(self, folder, broker, command):
        self.folder, self.port, self.command = folder, broker.port, command
        self.sensors = broker.client()
        self.daemon = DaemonProcess(folder / "home.toml")
        meanings = "".join(f'activities."{name}".means = "relaxing"\n' for name in AWKWARD)
        self.daemon.config.write_text(SETTINGS.format(port=broker.port) + meanings)
        self.time = datetime(2026, 3, 2, 22, tzinfo=UTC)
        self.calls, self.changes = [], []

    async def start_home_assistant(self):
        self.hass = hass = core.HomeAssistant(str(self.folder))
        (self.folder / "configuration.yaml").touch()
        loader.async_setup(hass)
        hass.config.skip_pip = True
        hass.config_entries = config_entries.ConfigEntries(hass, {})
        await bootstrap.async_load_base_functionality(hass)
        hass.config.components.update(["http", "file_upload"])  # so that it opens no port
        hass.bus.async_listen(const.EVENT_STATE_CHANGED, core.callback(lambda e: self.changes.append(e.data)))
        await async_setup_component(hass, "mqtt", {})
        if not hass.config_entries.async_entries("mqtt"):
            await hass.config_entries.async_add(self._broker_entry())
        for service in ("light.turn_on", "light.turn_off", "climate.set_temperature"):
            hass.services.async_register(*service.split("."), core.callback(lambda c: self.calls.append(c)))
        night_light, heating = map(yaml.safe_load, re.findall("```yaml\n(.*?)```", MANUAL.read_text(), re.S))
        for domain in ("template", "automation"):
            assert await async_setup_component(hass, domain, {"automation": [night_light], **heating})
        await hass.async_start()

    def _broker_entry(self):
        return config_entries.ConfigEntry(
            domain="mqtt",
            title="broker",
            data={"broker": "127.0.0.1", "port": self.port, "protocol": "5"},
            options={},
            source="user",
            version=2,
            minor_version=1,
            unique_id=None,
            discovery_keys={},
            subentries_data=None,
        )

    def say(self, sensor, state, minutes_later=0.1):
        self.time += timedelta(minutes=minutes_later)
        self.sensors.publish(sensor, {"state": state, "time": self.time.isoformat()})

    async def expect(self, entity, value):
        await self.until(lambda: self.state(entity) == value, f"{entity} is {value}")

    async def until(self, condition, what):
        for _ in range(3000):
            if condition():
                return print("ok:", what)
            await asyncio.sleep(0.01)
        raise AssertionError(f"not so: {what}\n{self.hass.states.async_all()}\n{self.daemon.log}")

    async def call(self, service, entity, **data):
        await self.hass.services.async_call(*service.split("."), {"entity_id": entity, **data}, blocking=True)

    def state(self, entity):
        return getattr(self.hass.states.get(entity), "state", None)

    def states_since(self, mark, entity):
        news = [change["new_state"] for change in self.changes[mark:] if change["entity_id"] == entity]
        return {state.state for state in news if state}

    def temperatures(self):
        return [float(call.data["temperature"]) for call in self.calls if call.domain == "climate"]

    def run(self, *arguments):
        command = [*self.command, *arguments, "--config", self.daemon.config]
        return subprocess.run(command, check=True, capture_output=True, text=True, cwd=self.folder).stdout


async def a_night(scene):
    for sensor in ("door", "fridge", "bed"):
        scene.say(sensor, "off")
    scene.say("fridge", "on", 1)
    scene.say("fridge", "off")
    scene.say("bed", "on", (22 - scene.time.hour) * 60)
    for _ in range(12):
        scene.say("fridge", "off", 10)
    await scene.expect("binary_sensor.home_sleeping", "on")
    await scene.expect("sensor.home_activity", "sleeping")
    await scene.expect("sensor.home_kind_of_day", "unknown")
    await scene.until(lambda: scene.temperatures()[-1:] == [17], "the heating is turned down")
    for state in ("off", "on"):
        scene.hass.states.async_set("binary_sensor.hall_motion", state)
    await scene.until(
        lambda: any(c.data.get("brightness_pct") == 5 for c in scene.calls), "the night light is on"
    )


async def restarts(scene):
    mark, calls = len(scene.changes), len(scene.temperatures())
    for how in (signal.SIGTERM, signal.SIGKILL):
        scene.daemon.stop(how)
        await scene.expect("binary_sensor.home_sleeping", "unavailable")
        scene.daemon.start(scene.command)
        await scene.expect("binary_sensor.home_sleeping", "on")
    assert len(scene.temperatures()) == calls
    await scene.hass.async_stop()
    await scene.start_home_assistant()
    await scene.expect("binary_sensor.home_sleeping", "on")
    assert "off" not in scene.states_since(mark, "binary_sensor.home_sleeping")


async def an_outing(scene):
    scene.say("bed", "off", 480)
    scene.say("door", "on", 30)
    scene.say("door", "off")
    for _ in range(12):
        scene.say("fridge", "off", 10)
    await scene.expect("binary_sensor.home_away", "on")
    await scene.until(lambda: scene.temperatures()[-1] == 16, "the heating is off")
    forecast = {"next_activity": "cooking", "in_15_minutes": {"away": 0.8}, "in_60_minutes": {"away": 0.2}}
    scene.sensors.publish("streamhmm/home/forecast", forecast)
    await scene.until(lambda: scene.temperatures()[-1] == 20.5, "the home is warmed for the return")
    began = scene.hass.loop.time()
    scene.say("door", "on")
    await scene.expect("binary_sensor.home_away", "off")
    print(f"    after {scene.hass.loop.time() - began:.3f} s")


async def controls_and_alerts(scene):
    await scene.call("select.select_option", "select.home_what_i_am_doing_now", option="cooking")
    await scene.expect("select.home_what_i_am_doing_now", "cooking")
    assert "cooking" in scene.run("export", "labels")
    alert = {"message": "x" * 300}
    scene.sensors.publish(
        "streamhmm/home/alerts", {"about_person": 1, "equipment": 0, "active": [alert], **alert}
    )
    await scene.expect("binary_sensor.home_care_alert", "on")
    assert len(scene.state("sensor.home_latest_alert")) == 255


async def new_activities(scene):
    await a_night(scene)
    labels = [f"2026-03-03T0{n}:00,2026-03-03T0{n}:01,{name}" for n, name in enumerate(AWKWARD)]
    labels.append("2026-03-03T05:00,2026-03-03T08:00,kip")
    (scene.folder / "labels.csv").write_text("\n".join(["start,end,activity", *labels]))
    scene.run("import", "labels.csv")
    mark = len(scene.changes)
    await scene.call("button.press", "button.home_retrain")
    await scene.expect("binary_sensor.home_sleeping", None)
    await scene.expect("binary_sensor.home_kip", "on")
    for name in AWKWARD:
        await scene.call("select.select_option", "select.home_what_i_am_doing_now", option=name)
        await scene.expect("select.home_what_i_am_doing_now", name)
    added = [change["entity_id"] for change in scene.changes[mark:] if change["old_state"] is None]
    assert len(set(added)) == len(AWKWARD) + 1, added
    assert not scene.states_since(mark, "binary_sensor.home_away")
    assert "sleeping" not in scene.hass.states.get("sensor.home_activity").attributes["options"]
    await scene.expect("sensor.home_activity", "kip")


async def main(folder, broker):
    logging.getLogger().addHandler(complaints := Complaints())
    scene = Scene(folder, broker, [str(Path(sys.argv[1]).absolute())])
    scene.daemon.start(scene.command)
    try:
        await scene.start_home_assistant()
        await scene.expect("select.home_what_i_am_doing_now", "(not set)")
        for act in (a_night, restarts, an_outing, controls_and_alerts, new_activities):
            await act(scene)
    finally:
        print(*complaints.messages, sep="\n")
        scene.daemon.stop()
        await scene.hass.async_stop(force=True)
    assert not complaints.messages
    print(f"Home Assistant {const.__version__} logged no warning")


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        mosquitto = Mosquitto(Path(name)).start()
        try:
            asyncio.run(main(Path(name), mosquitto))
        finally:
            mosquitto.stop()
