"""What every view works from: the home as it stands at one request."""

from datetime import date
from functools import cached_property
from typing import Any

from streamhmm.config import Config
from streamhmm.home import UNKNOWN, Episode, Label, Status, format_time, local_date
from streamhmm.home.overlaps import painted
from streamhmm.labelling import label_over
from streamhmm.storage.clock import home_time
from streamhmm.storage.database import Database
from streamhmm.storage.episodes import Episodes
from streamhmm.storage.labels import Labels

Json = dict[str, Any]


class Scene:
    def __init__(self, config: Config, database: Database, status: Status, body: bytes) -> None:
        self.config = config
        self.database = database
        self.status = status
        self.body = body
        self.zone = config.home.zone
        self.now = home_time(config, database, status.belief)

    @property
    def today(self) -> date:
        return local_date(self.now, self.zone)

    @cached_property
    def activities(self) -> list[str]:
        """Those on offer for a label."""
        names = (*self.status.activities, *self.config.activities, *Labels(self.database).activities())
        return list(dict.fromkeys(names))

    def stamp(self, seconds: float | None) -> str | None:
        """The page reads the home's wall clock off these, so the browser's own zone never matters."""
        return None if seconds is None else format_time(seconds, self.zone)

    def describe(self, episodes: list[Episode], labels: list[Label]) -> list[Json]:
        return [
            self.stretch(episode)
            | {
                # While an episode lasts, its stored confidence is only that of its first minute.
                "confidence": episode.end and round(episode.confidence, 2),
                "reasons": episode.reasons,
                "label": label_over(episode, labels),
            }
            for episode in episodes
        ]

    def stretch(self, stretch: Episode | Label) -> Json:
        return {
            "start": self.stamp(stretch.start),
            "end": self.stamp(stretch.end),
            "activity": stretch.activity,
        }

    def corrected(self, start: float, end: float) -> list[Label]:
        """What is known to have happened in the stretch: episodes, overruled by the user's labels."""
        end = min(end, self.now)
        if end <= start:
            return []
        spans = [span for span in Episodes(self.database).spans(start, end) if span.activity != UNKNOWN]
        return painted(Labels(self.database).between(start, end), over=spans)
