"""Learns the routines and the forecast afresh from the stored episodes."""

from streamhmm.home import DAY, Home, day_bounds
from streamhmm.recognition import Model
from streamhmm.routines import HISTORY_DAYS, learn_habits
from streamhmm.storage.database import Database
from streamhmm.storage.episodes import Episodes
from streamhmm.storage.habits import Habits
from streamhmm.storage.skips import Skips


def relearn_habits(database: Database, model: Model, home: Home, now: float) -> None:
    stored, zone = Episodes(database), home.zone
    if not (latest := stored.latest()):
        return
    # An open episode says nothing of the time since its start: the daemon may have been stopped for weeks.
    end = min(now, latest.end or latest.start)
    start = end - HISTORY_DAYS * DAY
    skipped = {
        episode.start for day in Skips(database).days() for episode in stored.between(*day_bounds(day, zone))
    }
    episodes = [episode for episode in stored.between(start, end) if episode.start not in skipped]
    Habits(database).save(
        learn_habits(episodes, model.activities, home.all_meanings(model.meanings), zone, end)
    )
