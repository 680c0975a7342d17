import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from streamhmm.cli import main
from streamhmm.history import write_events, write_labels
from streamhmm.simulation import THREE_SENSORS, simulate

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    simulated = simulate(THREE_SENSORS, days=3, seed=0)
    sensors = "".join(f'[sensors.{name}]\nkind = "{s.kind}"\n' for name, s in simulated.home.sensors.items())
    Path("home.toml").write_text(f'timezone = "UTC"\n{sensors}')
    with Path("events.csv").open("w") as events, Path("labels.csv").open("w") as labels:
        write_events(events, simulated.readings, simulated.home.zone)
        write_labels(labels, simulated.labels, simulated.home.zone)
    return lambda arguments: CliRunner().invoke(main, arguments, catch_exceptions=False)


def test_the_journal_gives_the_same_figures_as_its_files(run):
    on_files = run("evaluate events.csv --labels labels.csv --config home.toml").stdout
    assert re.search(r"\nsleeping .* very good", on_files)
    run("import events.csv labels.csv")
    assert run("evaluate").stdout == on_files


def test_without_a_configuration_kinds_are_guessed_as_in_training(run):
    Path("bare.toml").write_text('timezone = "UTC"')
    guessed, configured = (
        run(f"evaluate events.csv --labels labels.csv --config {name}.toml") for name in ("bare", "home")
    )
    assert "very good" in guessed.stdout
    assert guessed.stdout == configured.stdout


def test_labels_after_the_journal_s_end_are_passed_over(run):
    run("import events.csv labels.csv")
    with Path("labels.csv").open("a") as labels:
        labels.write("2025-02-01T00:00:00,2025-09-01T00:00:00,away\n")
    assert "over 3 days" in run("evaluate --labels labels.csv").stdout


def test_the_report_is_private(run):
    (report := Path("report.html")).touch(mode=0o644)
    run("evaluate events.csv --labels labels.csv --days 2 --report report.html")
    assert "Day by day" in report.read_text()
    assert report.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("name", ["events.csv", "labels.csv", "home.toml", "state/streamhmm.db"])
def test_the_report_overwrites_nothing_of_the_home_s(run, name):
    run("skip 2026-08-03")
    before = Path(name).read_bytes()
    result = run(f"evaluate events.csv --labels labels.csv --config home.toml --report {name}")
    assert "would overwrite" in result.stderr
    assert Path(name).read_bytes() == before


def test_labels_in_place_of_events_are_noticed(run):
    assert "give it as --labels" in run("evaluate labels.csv").stderr


def test_without_labels_it_says_what_is_missing(run):
    result = run("evaluate events.csv")
    assert result.exit_code == 1
    assert "--labels" in result.stderr


def test_the_commands_in_the_manual_run(run):
    text = (DOCS / "history.md").read_text() + (DOCS / "evaluate.md").read_text()
    commands = re.findall(r"^streamhmm (.*)", text, re.MULTILINE)
    assert len(commands) >= 5
    for command in commands:
        result = run(shlex.split(command.partition(">")[0], comments=True))
        assert result.exit_code == 0, result.output
