"""Today's routine and the forecast, from what the last retraining learned."""

import logging

from streamhmm.home import Belief, day_bounds, local_date
from streamhmm.routines import Forecast, Learned, Today
from streamhmm.storage.database import Database
from streamhmm.storage.documents import Documents
from streamhmm.storage.episodes import Episodes

log = logging.getLogger(__name__)

_DOCUMENT = "habits"


class Habits:
    """Both answers are None until there has been enough history to learn from."""

    def __init__(self, database: Database) -> None:
        self._documents = Documents(database)
        self._episodes = Episodes(database)
        self._content: bytes | None = None
        self._learned: Learned | None = None

    def save(self, learned: Learned) -> None:
        self._documents.put(_DOCUMENT, learned.to_bytes())

    def today(self, now: float) -> Today | None:
        learned = self._load()
        if not (learned and learned.routines):
            return None
        midnight, _ = day_bounds(local_date(now, learned.zone), learned.zone)
        episodes = list(self._episodes.between(midnight, now))
        return learned.routines.today(episodes, learned.meanings, learned.zone, now)

    def forecast(self, belief: Belief) -> Forecast | None:
        learned = self._load()
        if not (learned and learned.forecaster):
            return None
        return learned.forecaster.forecast(belief, self._episodes.latest(), learned.zone)

    def _load(self) -> Learned | None:
        content = self._documents.get(_DOCUMENT)
        if content != self._content:
            self._content, self._learned = content, None
            try:
                self._learned = Learned.from_bytes(content) if content else None
            except ValueError as error:
                log.warning(
                    "The stored routines cannot be used: %s. The next retraining replaces them", error
                )
        return self._learned
