import json

import pytest

from streamhmm.daemon.followers.routines import RoutinesFollower
from streamhmm.home import HOUR, UNKNOWN, Episode
from streamhmm.routines import learn_habits
from streamhmm.simulation import WORKER, simulate
from streamhmm.storage.documents import Documents
from streamhmm.storage.episodes import Episodes
from streamhmm.storage.habits import Habits
from tests.daemon.followers.stage import Stage


@pytest.fixture(scope="module")
def worker():
    return simulate(WORKER, days=21, seed=3)


@pytest.fixture
def stage(database, worker):
    return Stage(RoutinesFollower, database, now=worker.end)


def teach(stage, worker):
    episodes = [Episode(*label) for label in worker.labels]
    learned = learn_habits(episodes, stage.activities, stage.meanings, worker.home.zone, worker.end)
    Habits(stage.database).save(learned)
    stage.follower.refresh()


def documents(stage, leaf):
    return [json.loads(payload) for payload in stage.payloads(f"streamhmm/home/{leaf}")]


def test_nulls_come_first_and_answers_as_soon_as_retraining_has_learned(stage, worker):
    stage.spend(20, "sleeping")
    assert [set(document.values()) for document in documents(stage, "routine")] == [{None}]
    assert [set(document.values()) for document in documents(stage, "forecast")] == [{None}]
    teach(stage, worker)
    stage.turn("sleeping")
    assert documents(stage, "routine")[-1]["kind"] == "weekday out"
    assert documents(stage, "forecast")[-1]["in_15_minutes"]["sleeping"] > 0.8


def test_a_day_in_bed_becomes_unusual_in_few_messages(stage, worker, database):
    teach(stage, worker)
    Episodes(database).record(Episode(worker.end, None, "sleeping"))
    stage.spend(16 * 60, "sleeping")
    assert documents(stage, "routine")[-1]["unusual"]
    assert not documents(stage, "routine")[0]["unusual"]
    assert len(stage.sent) <= 16 * 4


def test_a_change_of_activity_brings_a_new_forecast_within_a_minute(stage, worker):
    teach(stage, worker)
    stage.now += 10 * HOUR
    stage.turn("cooking")
    stage.spend(1, "away")
    before, after = (forecast["in_15_minutes"]["away"] for forecast in documents(stage, "forecast"))
    assert before < 0.9 < after


def test_only_a_lasting_outage_withdraws_the_forecast(stage, worker):
    teach(stage, worker)
    stage.turn("sleeping")
    stage.restart()
    stage.spend(2, UNKNOWN)
    assert len(documents(stage, "forecast")) == 1
    stage.spend(4, UNKNOWN)
    assert documents(stage, "forecast")[-1]["next_activity"] is None


def test_a_new_connection_gets_both_again(stage, worker):
    teach(stage, worker)
    stage.turn("sleeping")
    stage.follower.connected()
    assert stage.sent[:2] == stage.sent[2:]


def test_a_damaged_document_is_reported_once_and_stops_nothing(stage, database, caplog):
    Documents(database).put("habits", b"rubbish")
    stage.spend(20, "sleeping")
    assert documents(stage, "routine")[-1]["kind"] is None
    assert len(caplog.records) == 1
