from math import inf

import pytest

from streamhmm.config import Config
from streamhmm.home import State
from streamhmm.storage.journal import Entry, Journal


@pytest.fixture
def configure(tmp_path):
    def make(home, **settings):
        sensors = {name: vars(sensor) for name, sensor in home.sensors.items()}
        return Config(timezone=home.zone.key, state_dir=tmp_path / "state", sensors=sensors, **settings)

    return make


@pytest.fixture
def live(database):
    """Journals some days of a simulation, as the daemon or as an import would."""

    def write(simulation, first=0, last=None, *, imported=False):
        start, end = simulation.midnight(first), inf if last is None else simulation.midnight(last)
        values = {State.ON: True, State.OFF: False}
        with database.transaction():
            Journal(database, simulation.home).append(
                Entry(time, sensor, values.get(state), False, None if imported else time)
                for time, sensor, state in simulation.readings
                if start <= time < end
            )

    return write
