from datetime import date

import pytest

from streamhmm.home import DAY, HOUR, Episode
from streamhmm.recognition import day_one_model
from streamhmm.retraining.habits import relearn_habits
from streamhmm.simulation import WORKER, simulate
from streamhmm.storage.episodes import Episodes
from streamhmm.storage.habits import Habits
from streamhmm.storage.skips import Skip, Skips


@pytest.fixture
def worker(database):
    """Three weeks in the database, and then an episode that the daemon never ended."""
    worker = simulate(WORKER, days=21, seed=3, start=date(2025, 1, 6))
    with database.transaction():
        for episode in [*(Episode(*label) for label in worker.labels), Episode(worker.end, None, "away")]:
            Episodes(database).record(episode)
    return worker


def kind_of_monday(database, worker, now):
    relearn_habits(database, day_one_model(worker.home), worker.home, now)
    today = Habits(database).today(worker.midnight(14) + 12 * HOUR)
    return today and today.kind


def test_history_serves_however_long_ago_it_ended(database, worker):
    assert kind_of_monday(database, worker, worker.end + 200 * DAY) == "weekday out"


def test_skipped_days_are_left_out(database, worker):
    Skips(database).add(Skip(date(2025, 1, 6), date(2025, 1, 22), "visitors"))
    assert kind_of_monday(database, worker, worker.end) is None


def test_an_empty_database_teaches_nothing(database):
    worker = simulate(WORKER, days=1)
    assert kind_of_monday(database, worker, worker.end) is None
