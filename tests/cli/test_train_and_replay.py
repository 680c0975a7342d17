import csv
from pathlib import Path

import pytest
from click.testing import CliRunner

from streamhmm.cli import main
from streamhmm.history import write_events
from streamhmm.simulation import THREE_SENSORS, simulate


def run(command):
    return CliRunner().invoke(main, command)


@pytest.fixture(autouse=True)
def events(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    world = simulate(THREE_SENSORS, days=2, seed=0)
    with (tmp_path / "events.csv").open("w") as file:
        write_events(file, world.readings, world.home.zone)


@pytest.mark.parametrize("option", ["", "--live"])
def test_sensors_are_guessed_without_a_configuration(option):
    assert run("train events.csv --output home.model").exit_code == 0
    rows = csv.DictReader(run(f"replay events.csv --model home.model {option}").stdout.splitlines())
    assert {"sleeping", "cooking", "idle"} <= {row["activity"] for row in rows}


def test_alerts_are_listed():
    run("train events.csv --output home.model")
    assert run("replay events.csv --model home.model --alerts").stdout.startswith("time,kind,message\n")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("replay events.csv --model events.csv", "events.csv: this is not a streamhmm model"),
        ("replay events.csv --model gone", "gone: No such file"),
        ("replay events.csv --model gone --live --alerts", "choose one"),
        ("train events.csv --output no/folder", "no/folder: there is no folder no"),
        ("train events.csv --output events.csv", "would overwrite"),
        ("train events.csv --config home.toml --output home.toml", "would overwrite home.toml"),
    ],
)
def test_mistakes_are_explained(command, message):
    Path("home.toml").touch()
    result = run(command)
    assert result.exit_code
    assert message in result.stderr
