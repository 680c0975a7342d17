"""`retrain`, `models` and `skip`, as the manual shows them."""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from streamhmm.cli import main
from streamhmm.simulation import THREE_SENSORS, simulate
from streamhmm.storage.episodes import Episodes
from streamhmm.storage.importing import import_readings
from tests.support.homes import settings

MANUAL = Path(__file__).parents[2] / "docs" / "retraining.md"
DAYS = simulate(THREE_SENSORS, 6)


@pytest.fixture
def run(tmp_path, monkeypatch):
    (tmp_path / "home.toml").write_text(settings(DAYS.home))
    monkeypatch.chdir(tmp_path)

    def invoke(line, status=0):
        result = CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return invoke


def test_the_manuals_commands_work_in_order(run, database):
    import_readings(database, DAYS.home, DAYS.stream())
    lines = re.findall(r"^streamhmm ([^#\n]+)", MANUAL.read_text(), re.MULTILINE)
    assert len(lines) > 5
    assert all(run(line) for line in lines)
    assert Episodes(database).latest()


def test_every_decision_is_told_and_listed(run, database):
    assert run("retrain").startswith("Kept the starting model. Learning a routine takes 4 days")
    import_readings(database, DAYS.home, DAYS.stream())
    assert "Adopted model 1. Learned from 6 days and no labels." in run("retrain --force")
    assert run("models rollback") == "Went back to the starting model, as asked.\n"
    listed = run("models")
    assert re.findall(r"  (\w[\w ]+); using", listed) == ["waited", "adopted", "rolled back"]
    assert "In use: the starting model\nKept: 1 (" in listed


@pytest.mark.parametrize("action", ["rollback", "reset"])
def test_there_is_no_going_back_to_a_file_that_has_gone(run, database, action):
    import_readings(database, DAYS.home, DAYS.stream())
    run("retrain --force")
    Path("home.toml").write_text(f'model = "gone.model"\n{settings(DAYS.home)}')
    assert "gone.model" in run(f"models {action}", 1)
    assert "In use: model 1" in run("models")


def test_skipped_dates_can_be_split_and_taken_back(run):
    assert run("skip") == "No dates are skipped.\n"
    run("skip 2026-08-01 2026-08-09 --reason holiday")
    assert run("skip 2026-08-05 --undo").splitlines() == [
        "2026-08-01 to 2026-08-04  holiday",
        "2026-08-06 to 2026-08-09  holiday",
    ]


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("skip 2026-08-09 2026-08-01", 1, "LAST must follow FIRST"),
        ("skip 2026-08-09 9026-08-10", 1, "within ten years"),
        ("skip 9999-12-31", 1, "9999-12-31"),
        ("skip 2026-02-30", 2, "2026-02-30"),
        ("skip 2026-08-01 --undo", 1, "no date from"),
        ("skip --undo", 2, "needs a date"),
        ("models rollback 7", 1, "no model 7"),
        ("models reset 7", 2, "only rollback"),
    ],
)
def test_mistakes_are_explained(run, database, line, status, words):
    assert words in run(line, status)


def test_with_no_state_nothing_is_made(run, tmp_path):
    assert "holds no history yet" in run("retrain", 1)
    assert not (tmp_path / "state").exists()
