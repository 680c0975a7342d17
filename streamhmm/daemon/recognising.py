"""The second half of a turn: readings become beliefs and stored episodes, under the model in use."""

import logging
from collections.abc import Sequence

from streamhmm.config import Config
from streamhmm.daemon.follower import Turn
from streamhmm.errors import UserError
from streamhmm.home import Belief, Episode, Reading
from streamhmm.recognition import Model, Recogniser, day_one_model
from streamhmm.storage.database import Database
from streamhmm.storage.documents import Documents
from streamhmm.storage.episodes import Episodes
from streamhmm.storage.journal import Journal
from streamhmm.storage.models import Models, model_in_use

log = logging.getLogger(__name__)

DOCUMENT = "checkpoint/recogniser"
POSITION = "checkpoint/position"  # the last journal row that the checkpoints of a turn include


class Recognising:
    def __init__(self, config: Config, database: Database) -> None:
        self.belief: Belief | None = None
        self._config = config
        self._database = database
        self._documents = Documents(database)
        self._journal = Journal(database, config.home)
        self._episodes = Episodes(database)
        latest = self._episodes.latest()
        self._open = latest if latest and latest.end is None else None
        self._use_current_model(checkpoint=None)

    def recover(self, now: float | None) -> Turn | None:
        """Return to where the last run ended, and give the stretch since its checkpoint as one turn."""
        if now is None:
            return None
        try:
            checkpoint, position = self._documents.get(DOCUMENT), int(self._documents.get(POSITION) or 0)
            self._recogniser = Recogniser(self.model, self._config.home, checkpoint)
        except (UserError, ValueError) as error:
            log.warning("The last belief could not be read, so recognition starts afresh: %s", error)
            checkpoint = None
        if checkpoint:
            readings = [entry.reading for entry in self._journal.entries_after(position)]
        else:
            readings = list(self._journal.window(now, now + 0.001))
        # The episodes since a checkpoint were stored in the same transactions as their readings.
        episodes = self._recogniser.observe(readings, now)
        self.belief = self._recogniser.belief()
        return Turn(readings, episodes, self.belief)

    def observe(self, readings: Sequence[Reading], now: float) -> list[Episode]:
        """Update `belief`, and return the episodes that opened or ended."""
        episodes = self._recogniser.observe(readings, now)
        self.belief = self._recogniser.belief()
        return self._store(episodes) if episodes else []

    def take_up_new_model(self) -> bool:
        if Models(self._database).current_id() == self.model_id:
            return False
        self._use_current_model(self._recogniser.checkpoint())
        log.info("Now using %s.", f"model {self.model_id}" if self.model_id else "the first model")
        return True

    def write_checkpoint(self) -> None:
        self._documents.put(DOCUMENT, self._recogniser.checkpoint())
        self._documents.put(POSITION, b"%d" % self._journal.last_id())

    def _use_current_model(self, checkpoint: bytes | None) -> None:
        home = self._config.home
        self.model_id, self.model = self._load_model()
        # The configuration's word counts at once, without waiting for a retraining.
        told = {name: means for name, means in home.meanings.items() if name in self.model.activities}
        self.meanings = {**self.model.meanings, **told}
        self._recogniser = Recogniser(self.model, home, checkpoint)

    def _load_model(self) -> tuple[int | None, Model]:
        try:
            return model_in_use(self._database, self._config)
        except UserError as error:
            if (model_id := Models(self._database).current_id()) is None:
                raise
            log.error("%s. Until then, activities come from the sensors' kinds and rooms alone.", error)
            return model_id, day_one_model(self._config.home)

    def _store(self, episodes: Sequence[Episode]) -> list[Episode]:
        """Keep the stored episodes gapless, even where the recogniser has had to start afresh."""
        news = []
        for episode in episodes:
            boundary = episode.start if episode.end is None else episode.end
            if self._open and boundary > self._open.start:
                ended = episode if episode.start == self._open.start else self._open
                news.append(ended._replace(activity=self._open.activity, end=boundary))
                self._open = None
            if episode.end is None and self._open is None:
                self._open = episode
                news.append(episode)
        for episode in news:
            self._episodes.record(episode)
        return news
