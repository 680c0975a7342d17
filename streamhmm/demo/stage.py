"""Sets the scene: a configuration for the simulated home, and weeks of its history."""

import socket
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from streamhmm.config import Config, load_config
from streamhmm.home import DAY, HOUR, MINUTE, BuiltIn, Reading, State
from streamhmm.retraining import fill_episodes
from streamhmm.simulation import FLAT, Simulation, simulate
from streamhmm.storage.database import open_database
from streamhmm.storage.documents import RETRAIN_REQUEST, Documents
from streamhmm.storage.importing import import_readings

PORT_NAME = "simulation"
HISTORY_DAYS = 35
_PLAYED_DAYS = 200  # more than a real day at the usual speed
_SEED = 1
_HANDOVER = 1.0  # seconds between the history and the daemon


class Stage(NamedTuple):
    config_path: Path
    config: Config
    simulation: Simulation
    curtain: float  # when playing starts to be paced: just before the resident gets up today
    readings: Iterator[Reading]  # all that follow the history; the first few come before the curtain


def set_stage(folder: Path, port: int) -> Stage:
    config_path = folder / "home.toml"
    config_path.write_text(_configuration(_free_port(port)), encoding="utf-8")
    config = load_config(config_path)
    zone = config.home.zone
    first_day = datetime.now(zone).date() - timedelta(HISTORY_DAYS)
    simulation = simulate(replace(FLAT, zone=zone), HISTORY_DAYS + _PLAYED_DAYS, _SEED, first_day)
    curtain = _rising(simulation) - 5 * MINUTE
    history, readings = _split(simulation.stream(), curtain - DAY / 2)
    write_history(config, history)
    with open_database(config.state_dir) as database:
        Documents(database).put(RETRAIN_REQUEST)
    return Stage(config_path, config, simulation, curtain, readings)


def write_history(config: Config, readings: Iterable[Reading]) -> None:
    """As `streamhmm import` would."""
    with open_database(config.state_dir) as database:
        import_readings(database, config.home, iter(readings))
        fill_episodes(config, database)


def _configuration(port: int) -> str:
    sensors = "".join(
        f'{name} = {{ kind = "{sensor.kind}", room = "{sensor.room}", serial = "{PORT_NAME}" }}\n'
        for name, sensor in FLAT.sensors.items()
    )
    return (
        f'name = "Simulated home"\nclock = "events"\nweb.port = {port}\n'
        f'serial.{PORT_NAME}.port = "none"\n[sensors]\n{sensors}'
    )


def _free_port(wanted: int) -> int:
    try:
        probe = socket.create_server(("127.0.0.1", wanted))
    except OSError:
        probe = socket.create_server(("127.0.0.1", 0))
    with probe:
        port: int = probe.getsockname()[1]
    return port


def _rising(simulation: Simulation) -> float:
    noon = simulation.midnight(HISTORY_DAYS) + 12 * HOUR
    return max(end for _, end, activity in simulation.labels if activity == BuiltIn.SLEEPING and end < noon)


def _split(readings: Iterable[Reading], earliest: float) -> tuple[list[Reading], Iterator[Reading]]:
    """At a quiet moment when every sensor is off, which is what a new daemon takes them to be."""
    rest, history, on = iter(readings), list[Reading](), set[str]()
    for reading in rest:
        if reading.time >= earliest and not on and reading.time > history[-1].time + _HANDOVER:
            break
        history.append(reading)
        on ^= {reading.sensor}
    # An import ends in an outage, so each sensor then says where it stands.
    levels = [Reading(history[-1].time + _HANDOVER, name, State.OFF) for name in FLAT.sensors]
    return history, chain(levels, [reading], rest)
