from zoneinfo import ZoneInfo

from streamhmm.home import Episode, Home, Reading, Sensor, State
from streamhmm.storage.episodes import Episodes
from streamhmm.storage.journal import Entry, Journal

HOME = Home(ZoneInfo("UTC"), {"bed": Sensor(formerly=("mat",)), "door": Sensor()})


def test_a_window_of_the_journal_opens_with_levels(database):
    journal = Journal(database, HOME)
    journal.append([Entry(1, "mat", False, True, 1), Entry(5, "door", True, False, 5)])
    assert list(journal.window(3)) == [
        Reading(3, "bed", State.UNAVAILABLE),
        Reading(3, "bed", State.ON),
        Reading(5, "door", State.ON),
    ]


def test_an_ended_episode_never_changes(database):
    episodes = Episodes(database)
    told = [Episode(0, None, "away"), Episode(0, 9, "away", 0.5, ("why",)), Episode(0, 7, "idle")]
    assert [episodes.record(episode) for episode in told] == [True, True, False]
    assert list(episodes.between()) == [told[1]]


def test_episodes_that_overlap_a_stretch_come_whole(database):
    episodes = Episodes(database)
    stored = [Episode(0, 10, "a"), Episode(10, 20, "b"), Episode(20, 30, "c"), Episode(30, None, "d")]
    for episode in stored:
        episodes.record(episode)
    assert list(episodes.between(15, 30)) == stored[1:3]
    assert list(episodes.between(99)) == stored[3:]
