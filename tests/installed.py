"""Checks a copy that was installed elsewhere: INSTALLED_IN=<its environment> pytest tests/installed.py

`make install-test` does it for a wheel built from the sdist.
"""

import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.setup.announcements import HOME, payloads
from tests.support.waiting import eventually, free_port
from tests.web.site import fetch

CHECKOUT = Path(__file__).parents[1]
BIN = Path(os.environ["INSTALLED_IN"], "bin").absolute()
COMMAND = [BIN / "streamhmm"]


@pytest.fixture(autouse=True)
def away_from_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)


def output(*command):
    return subprocess.check_output(list(map(str, command)), text=True)


def module_file(name):
    return Path(output(BIN / "python", "-c", f"import {name} as module; print(module.__file__)").strip())


def files(folder):
    paths = (path for path in folder.rglob("*.*") if path.suffix not in (".pyc", ".so"))
    return {path.relative_to(folder) for path in paths}


@pytest.mark.parametrize("package", ["streamhmm", "streamhmm.devices", "streamhmm.systemd"])
def test_every_file_is_there(package):
    installed = module_file(package).parent
    assert installed.is_relative_to(BIN.parent)
    assert files(CHECKOUT / installed.name) - files(installed) == set()


def test_the_kernels_are_compiled():
    sources = [types.with_suffix(".py") for types in (CHECKOUT / "streamhmm").rglob("*.pxd")]
    names = [".".join(path.relative_to(CHECKOUT).with_suffix("").parts) for path in sources if path.exists()]
    assert {module_file(name).suffix for name in names} == {".so"}


def test_every_command_finds_its_libraries():
    commands = re.findall(r"^  ([a-z]+)  ", output(*COMMAND, "--help"), re.MULTILINE)
    assert "evaluate" in commands
    for command in commands:
        assert output(*COMMAND, command, "--help").startswith("Usage:")


def test_demo():
    assert re.search(r"episode +\w+ for", output(*COMMAND, "demo", "--port=0", "--seconds=3", "--speed=5000"))


def test_init_and_run(broker, daemon_for):
    devices = broker.client("streamhmm/home/#")
    for topic, payload in payloads(HOME).items():
        devices.publish(topic, payload, retain=True)
    output(*COMMAND, "init", "--yes", "--host=127.0.0.1", f"--port={broker.port}")
    port = free_port()
    daemon = daemon_for(f"{Path('home.toml').read_text()}[web]\nport = {port}\n").start(COMMAND)
    eventually(lambda: "online" in devices.texts("streamhmm/home/availability"))
    devices.publish("zigbee2mqtt/kitchen/fridge", {"contact": False})
    eventually(lambda: re.search(r"kitchen_fridge +on", output(*COMMAND, "status", "--config=home.toml")))
    assert devices.documents("streamhmm/home/state")[-1]["posterior"]
    assert [fetch(port, path).status for path in ("/", "/static/main.js", "/api/now")] == [200] * 3
    assert daemon.stop() == 0
