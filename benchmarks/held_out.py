"""Plays a labelled home as the daemon would see it, under models that never saw the day being played."""

from collections.abc import Iterator
from datetime import date
from itertools import groupby
from pathlib import Path

import numpy as np

from benchmarks.homes import LabelledHome
from streamhmm.daemon.follower import Turn
from streamhmm.home import MINUTE, BuiltIn, Episode, day_bounds, local_date
from streamhmm.learning import blank_out, train
from streamhmm.recognition import Model, Recogniser, day_one_model

FOLDS = 5


class Trial:
    """A folder holds events.csv, labels.csv and home.toml.

    Trained, each calendar day gets the model of its fold, learned with that fold's days blanked out.
    Otherwise all get the day-one model, and the diary is put into its names.
    """

    def __init__(self, folder: Path, *, trained: bool) -> None:
        self.name, config, self._readings, self._labels = LabelledHome.load(folder)
        self.home = home = config.home
        first, last = self._readings[0].time, self._readings[-1].time
        self._minutes = np.arange(first // MINUTE + 1, last / MINUTE) * MINUTE
        self.days = sorted({local_date(time, home.zone) for time in self._minutes})
        if trained:
            self._models = [self._train_without(self.days[fold::FOLDS]) for fold in range(FOLDS)]
            self.diary = [Episode(*label) for label in self._labels]
        else:
            self._models = [day_one_model(home)]
            meanings = self._train_without([]).meanings
            names = {name: name for name in self._models[0].activities}
            self.diary = [
                Episode(start, end, names.get(meanings.get(activity), BuiltIn.IDLE.value))
                for start, end, activity in self._labels
            ]

    def model(self, day: date) -> Model:
        return self._models[self.days.index(day) % len(self._models)]

    def turns(self) -> Iterator[tuple[date, Turn]]:
        """One for each reading and each full minute. At midnight the model is swapped, as by retraining."""
        moments = [(reading.time, [reading]) for reading in self._readings]
        moments += [(time, []) for time in self._minutes.tolist()]
        moments.sort(key=lambda moment: moment[0])
        checkpoint = None
        for day, of_the_day in groupby(moments, lambda moment: local_date(moment[0], self.home.zone)):
            recogniser = Recogniser(self.model(day), self.home, checkpoint)
            for time, readings in of_the_day:
                yield day, Turn(readings, recogniser.observe(readings, time), recogniser.belief())
            checkpoint = recogniser.checkpoint()

    def _train_without(self, days: list[date]) -> Model:
        stretches = [day_bounds(day, self.home.zone) for day in days]
        # Labels inside an outage teach nothing, so they need no cutting.
        return train(blank_out(self._readings, stretches, self.home.sensors), self._labels, self.home)
