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
from streamhmm.storage.models import Models, model_in_use, model_name

log = logging.getLogger(__name__)

DOCUMENT = "checkpoint/recogniser"
POSITION = "checkpoint/position"  # the last journal row that the checkpoints of a turn include


class Recognising:
    def __init__(self, config: Config, database: Database, *, resume: bool) -> None:
        self.belief: Belief | None = None
        self._config = config
        self._database = database
        self._documents = Documents(database)
        self._journal = Journal(database, config.home)
        self._episodes = Episodes(database)
        latest = self._episodes.latest()
        self._open = latest if latest and latest.end is None else None
        self._position: int | None = None  # of the checkpoint that it resumed from
        model = self._take_current_model()
        self._recogniser = (resume and self._resume(model)) or Recogniser(model, config.home)

    def recover(self, now: float | None) -> Turn | None:
        """Return to where the last run ended, and give the stretch since its checkpoint as one turn."""
        if now is None:
            return None
        if self._position is None:
            readings = list(self._journal.window(now, now + 0.001))
        else:
            readings = [entry.reading for entry in self._journal.entries_after(self._position)]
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
        checkpoint = self._recogniser.checkpoint()
        self._recogniser = Recogniser(self._take_current_model(), self._config.home, checkpoint)
        log.info("Now using %s.", model_name(self.model_id))
        return True

    def write_checkpoint(self) -> None:
        self._documents.put(DOCUMENT, self._recogniser.checkpoint())
        self._documents.put(POSITION, b"%d" % self._journal.last_id())

    def _resume(self, model: Model) -> Recogniser | None:
        if not (checkpoint := self._documents.get(DOCUMENT)):
            return None
        try:
            recogniser = Recogniser(model, self._config.home, checkpoint)
            self._position = int(self._documents.get(POSITION) or 0)
        except (UserError, ValueError) as error:
            log.warning("The last belief could not be read, so recognition starts afresh: %s", error)
            return None
        return recogniser

    def _take_current_model(self) -> Model:
        """The model itself is not kept, as the recogniser makes its own copy."""
        self.model_id, model = self._load_model()
        self.activities, self.meanings = model.activities, self._config.home.all_meanings(model.meanings)
        return model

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
