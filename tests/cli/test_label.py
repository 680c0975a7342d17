import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from streamhmm.cli import main
from streamhmm.home import Home
from streamhmm.learning import train
from streamhmm.recognition import save_model
from streamhmm.simulation import THREE_SENSORS, simulate
from streamhmm.storage.journal import Entry, Journal
from streamhmm.storage.labels import Labels

NOON = 1_774_872_000  # on Monday 2026-03-30, in UTC


@pytest.fixture
def label(tmp_path, database):
    (tmp_path / "home.toml").write_text('timezone = "UTC"\nclock = "events"')
    Journal(database, Home(None)).append([Entry(NOON, "bed", True, False, NOON)])
    return lambda *words: CliRunner().invoke(main, ["label", "--config", str(tmp_path / "home.toml"), *words])


def test_labels_are_added_listed_and_undone(label, database):
    night = "label 1: Sun 2026-03-29 23:00 to Mon 2026-03-30 07:00, sleeping\n"
    meal = "label 2: Mon 2026-03-30 11:20 to 12:00, cooking\n"
    assert label("sleeping", "yesterday 11pm", "7am").stdout == f"Added {night}"
    assert label("Cooking", "40m ago").stdout == f"Added {meal}"
    assert label("--list").stdout == night + meal
    assert label("--undo", "1").stdout == f"Removed {night}"
    assert label("--undo").stdout == f"Removed {meal}"
    assert Labels(database).between() == []
    assert "no label to undo" in label("--undo").stderr


def test_a_new_name_is_taken_with_a_word_of_doubt(label, caplog):
    assert label("sleepnig", "11:00").exit_code == 0
    assert "did you mean 'sleeping'" in caplog.text


def test_the_names_in_a_model_file_are_known(label, tmp_path, caplog):
    world = simulate(THREE_SENSORS, days=2, seed=0)
    naps = [each._replace(activity="Siesta") for each in world.labels if each.activity == "sleeping"]
    save_model(train(world.readings, naps, world.home), tmp_path / "first.model")
    (tmp_path / "home.toml").write_text('timezone = "UTC"\nclock = "events"\nmodel = "first.model"')
    assert label("siesta", "11:00").stdout.endswith(", Siesta\n")
    assert "new activity" not in caplog.text


@pytest.mark.parametrize(
    "words",
    [
        (),
        ("cooking",),
        ("cooking", "soon"),
        ("cooking", "11:00", "--list"),
        ("--undo", "0"),
        ("--undo", "9" * 30),
    ],
)
def test_a_mistake_changes_nothing(label, database, words):
    label("away", "09:00")
    result = label(*words)
    assert result.exit_code
    assert "Error: " in result.stderr
    assert len(Labels(database).latest(9)) == 1


def test_the_manual_s_examples_run(label):
    manual = (Path(__file__).parents[2] / "docs/web.md").read_text(encoding="utf-8")
    examples = re.findall(r"^streamhmm label (.*)", manual, re.MULTILINE)
    assert [label(*shlex.split(example)).exit_code for example in examples] == [0] * 6
