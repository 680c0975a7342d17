"""Turns settled steps into episodes."""

import numpy as np

from streamhmm.home import UNKNOWN, Episode
from streamhmm.recognition.model import Model
from streamhmm.recognition.packing import Array
from streamhmm.recognition.states import PHASES
from streamhmm.recognition.stepper import BLINK, STEP


class Chronicle:
    def __init__(self, model: Model) -> None:
        self._names = model.activities
        self.open: Episode | None = None
        self.resumed: float | None = None
        self.next_step = 0
        self.news: list[Episode] = []

    def settle(self, path: Array, limit: float = np.inf) -> None:
        activities = path // PHASES
        for at in np.flatnonzero(np.diff(activities, prepend=-1)).tolist():
            name = self._names[activities[at]]
            if self.open is None:
                assert self.resumed is not None
                self.begin(Episode(self.resumed, None, name))
            elif name != self.open.activity:
                edge = max(float((self.next_step + at) * STEP), self.open.start + BLINK)
                if edge + BLINK <= limit:
                    self.end(edge)
                    self.begin(Episode(edge, None, name))
        self.next_step += len(path)

    def turn(self, time: float, blind: bool) -> None:
        self.end(time)
        self.resumed = time
        if blind:
            self.begin(Episode(time, None, UNKNOWN))

    def begin(self, episode: Episode) -> None:
        self.open = episode
        self.news.append(episode)

    def end(self, time: float) -> None:
        if self.open:
            self.news.append(self.open._replace(end=time))
            self.open = None
