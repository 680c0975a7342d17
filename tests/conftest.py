import signal

import pytest
from hypothesis import settings

from streamhmm.storage.database import open_database
from tests.support.brokers import MOSQUITTO, Amqtt, Mosquitto
from tests.support.ports import Pty
from tests.support.processes import DaemonProcess

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def _serve(kind, folder):
    if kind is Mosquitto and not MOSQUITTO:
        pytest.skip("Mosquitto is not installed")
    server = kind(folder).start()
    yield server
    server.stop()


@pytest.fixture
def broker(tmp_path):
    """The best broker on this machine."""
    yield from _serve(Mosquitto if MOSQUITTO else Amqtt, tmp_path)


@pytest.fixture(params=[Amqtt, Mosquitto])
def each_broker(request, tmp_path):
    yield from _serve(request.param, tmp_path)


@pytest.fixture
def mosquitto(tmp_path):
    yield from _serve(Mosquitto, tmp_path)


@pytest.fixture
def pty(tmp_path):
    port = Pty(tmp_path / "ttyHUB").plug()
    yield port
    port.unplug()


@pytest.fixture
def database(tmp_path):
    with open_database(tmp_path / "state") as opened:
        yield opened


@pytest.fixture
def daemon_for(tmp_path):
    """Makes a daemon, not yet started, from the text of its configuration."""
    made = []

    def make(text, name="home"):
        path = tmp_path / f"{name}.toml"
        path.write_text(text)
        made.append(DaemonProcess(path))
        return made[-1]

    yield make
    for daemon in made:
        if daemon.process:
            daemon.stop(signal.SIGKILL)
