"""Import and export, as users call them."""

import os
import subprocess

import pytest
from click.testing import CliRunner

from streamhmm.cli import main
from streamhmm.home import Episode
from streamhmm.storage.episodes import Episodes
from tests.history.samples import EVENTS, LABELS, at
from tests.support.clients import Listener
from tests.support.processes import COMMAND
from tests.support.waiting import eventually

CONFIG = 'timezone = "Europe/Madrid"\n[sensors.bed]\n[sensors.fridge]\n'
ROWS = [
    "2026-03-04T23:00:00+01:00,bed,on\n",
    "2026-03-05T07:00:00+01:00,bed,off\n",
    "2026-03-05T07:15:02.481+01:00,fridge,on\n",
    "2026-03-06T00:00:00+01:00,fridge,unavailable\n",
]
DIARY = LABELS + "2026-03-04T23:00:00+01:00,2026-03-05T07:00:00+01:00,'=nap\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "home.toml").write_text(CONFIG)
    (tmp_path / "events.csv").write_text(EVENTS + "".join([ROWS[0], *ROWS]))
    (tmp_path / "labels.csv").write_text(DIARY)
    return lambda line, stdin=None: CliRunner().invoke(main, line, input=stdin, catch_exceptions=False)


def test_what_is_imported_is_exported_as_changes(run):
    assert (
        run("import events.csv labels.csv").stdout
        == "events.csv: added 5 events\nlabels.csv: added 1 label\n"
    )
    assert run("export events").stdout == EVENTS + "".join(ROWS)
    assert run("export labels").stdout == DIARY


@pytest.mark.parametrize("what", ["events", "labels"])
def test_an_export_adds_nothing_to_its_own_journal(run, what):
    run("import events.csv labels.csv")
    assert f"added 0 {what}" in run("import -", run(f"export {what}").stdout).stdout


def test_one_bad_file_stops_them_all(run, tmp_path):
    result = run("import events.csv -", EVENTS + "2099-01-01,bed,on")
    assert result.exit_code == 1
    assert "standard input, line 2: the time '2099-01-01' is in the future" in result.stderr
    assert not (tmp_path / "state").exists()


def test_the_options_for_files_reach_the_reader(run):
    text = (EVENTS + "03/04/2026 07:00,bed,on\nsoon,bed,off").encode("utf-16")
    run("import - --date-order MDY --encoding utf-16 --skip-bad-rows", text)
    assert run("export events").stdout == EVENTS + "2026-03-04T07:00:00+01:00,bed,on\n"
    assert "not a text encoding" in run("import events.csv --encoding hex").stderr


def test_a_stretch_opens_with_levels_that_are_no_events(run):
    run("import events.csv")
    midnight = "2026-03-05T00:00:00+01:00,bed,"
    expected = f"{EVENTS}{midnight}unavailable\n{midnight}on\n{ROWS[1]}{ROWS[2]}"
    assert run("export events --since 2026-03-05 --until 2026-03-05").stdout == expected
    assert run("export events --until 2026-03-05T07:00").stdout == EVENTS + ROWS[0]
    assert "'soon' is not like" in run("export events --since soon").stderr


def test_episodes_are_exported_once_they_have_ended(run, database):
    night, morning = at("2026-03-04T23:00"), at("2026-03-05T07:00")
    Episodes(database).record(Episode(night, morning, "sleeping", 0.974, ("bed occupied", "no movement")))
    Episodes(database).record(Episode(morning, None, "cooking"))
    assert run("export episodes").stdout.splitlines() == [
        "start,end,activity,confidence,reasons",
        "2026-03-04T23:00:00+01:00,2026-03-05T07:00:00+01:00,sleeping,0.97,bed occupied; no movement",
    ]


def test_a_terminal_gets_a_progress_bar(run):
    screen, terminal = os.openpty()
    subprocess.run([*COMMAND, "import", "events.csv"], stderr=terminal, stdout=subprocess.DEVNULL, check=True)
    shown = os.read(screen, 10_000).decode()
    os.close(screen)
    os.close(terminal)
    assert "Importing  [####" in shown
    assert not run("import events.csv").stderr


def test_importing_and_exporting_beside_a_running_daemon(run, broker, daemon_for):
    config = f"""timezone = "Europe/Madrid"
        mqtt = {{ host = "127.0.0.1", port = {broker.port} }}
        web.enabled = false
        sensors = {{ bed.topic = "bed", fridge.topic = "fridge" }}"""
    client = Listener(broker.port, ["streamhmm/#"])
    daemon = daemon_for(config).start()
    eventually(lambda: "online" in client.texts("streamhmm/home/availability"))
    client.publish("bed", "off")
    assert "added 5 events" in run("import events.csv").stdout
    client.publish("bed", "on")
    client.close()
    eventually(lambda: run("export events --since 2026-03-07").stdout.endswith("bed,on\n"))
    bed = [row["state"] for row in daemon.export("events") if row["sensor"] == "bed"]
    assert bed == ["on", "off", "unavailable", "off", "on"]
