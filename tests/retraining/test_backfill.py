from datetime import date

import pytest

from streamhmm.home import Episode
from streamhmm.recognition import day_one_model, replay
from streamhmm.retraining import backfill, fill_episodes
from streamhmm.simulation import THREE_SENSORS, simulate
from streamhmm.storage.database import open_database
from streamhmm.storage.episodes import Episodes
from streamhmm.storage.importing import import_readings

WEEK = simulate(THREE_SENSORS, 7)


@pytest.fixture
def config(configure):
    return configure(WEEK.home)


def stored(database):
    return list(Episodes(database).between())


def test_imported_history_gets_the_episodes_of_a_replay_once(config, database, live):
    assert fill_episodes(config, database) == 0
    live(WEEK, imported=True)
    expected = list(replay(day_one_model(WEEK.home), WEEK.home, WEEK.readings))
    assert fill_episodes(config, database) == len(expected)
    assert fill_episodes(config, database) == 0
    assert stored(database) == expected


@pytest.mark.parametrize("daemon_has_settled_one", [False, True])
def test_the_daemons_time_is_left_alone(config, database, live, daemon_has_settled_one):
    live(WEEK, 0, 3, imported=True)
    live(WEEK, 3, 5)
    live(WEEK, 5, imported=True)
    began = next(reading.time for reading in WEEK.readings if reading.time >= WEEK.midnight(3))
    own = [Episode(began, None, "idle")] * daemon_has_settled_one
    for episode in own:
        Episodes(database).record(episode)
    added = fill_episodes(config, database)
    assert WEEK.midnight(2) < stored(database)[added - 1].end <= began
    assert stored(database)[added:] == own


def test_a_later_import_fills_the_gap_between_two_earlier_ones(config, database):
    months = {month: simulate(THREE_SENSORS, 2, start=date(2025, month, 1)) for month in (1, 2, 3)}
    for month in 1, 3:
        import_readings(database, WEEK.home, months[month].stream())
    fill_episodes(config, database)
    before = stored(database)
    import_readings(database, WEEK.home, months[2].stream())
    assert fill_episodes(config, database) > 10
    new = set(stored(database)) - set(before)
    assert all(months[2].start - 1 < episode.start < episode.end < months[2].end for episode in new)
    assert set(before) < set(stored(database))
    assert fill_episodes(config, database) == 0


def test_another_process_may_write_meanwhile(config, database, live, monkeypatch):
    rival = Episode(WEEK.midnight(3), WEEK.midnight(4), "away")

    def interrupted(*arguments):
        for episode in replay(*arguments):
            with open_database(config.state_dir) as other:
                Episodes(other).record(rival)
            yield episode

    live(WEEK, imported=True)
    monkeypatch.setattr(backfill, "replay", interrupted)
    assert fill_episodes(config, database) > 10
    assert list(Episodes(database).between(rival.start, rival.end)) == [rival]
