"""What the methods are tried on: labelled homes cut into periods of the day, and a known model's samples."""

from datetime import datetime, time
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.homes import LabelledHome
from streamhmm.hmm import CategoricalHMM, count_transitions
from streamhmm.home.readings import State

PERIODS = 26
MINUTES_A_DAY = 1440
TRAINING_SHARE = 5 / 7


class Piece(NamedTuple):
    symbols: np.ndarray
    activities: np.ndarray


class Group(NamedTuple):
    """The data for one model of the library, which gets a state for each activity seen in it."""

    pieces: list[Piece]
    activities: np.ndarray
    transitions: np.ndarray  # the reference, between those activities


class Task(NamedTuple):
    symbols: int
    groups: list[Group]
    held_out: list[Piece]


class HomeByMinutes:
    """A step is a minute. Its symbol is the sensor last turned on among those on in that minute, or none."""

    def __init__(self, folder: Path) -> None:
        _, config, readings, labels = LabelledHome.load(folder)
        home = config.home
        first_day = datetime.fromtimestamp(labels[0].start, home.zone).date()
        self._midnight = datetime.combine(first_day, time(), home.zone).timestamp()
        self._days = int(self._minute(labels[-1].end) // MINUTES_A_DAY) + 1
        self._names = sorted({label.activity for label in labels})
        self._sensors = list(home.sensors)

        self._activities = np.full(self._days * MINUTES_A_DAY, -1)
        for label in labels:
            minutes = slice(round(self._minute(label.start)), round(self._minute(label.end)))
            self._activities[minutes] = self._names.index(label.activity)

        spans, since = [], {}
        for reading in readings:
            if reading.state is State.ON and reading.sensor in home.sensors:
                since.setdefault(reading.sensor, reading.time)
            elif reading.sensor in since:
                spans.append((since.pop(reading.sensor), reading.time, reading.sensor))
        spans += [(start, labels[-1].end, sensor) for sensor, start in since.items()]
        self._symbols = np.zeros_like(self._activities)
        for start, end, sensor in sorted(spans):
            first, stop = max(int(self._minute(start)), 0), max(int(self._minute(end)) + 1, 0)
            self._symbols[first:stop] = 1 + self._sensors.index(sensor)

    def task(self, seed: int) -> Task:
        """Each seed splits the days differently."""
        days = np.random.default_rng(seed).permutation(self._days)
        training, held_out = np.split(days, [round(self._days * TRAINING_SHARE)])
        by_period = [self._pieces(training, period) for period in range(PERIODS)]
        return Task(
            1 + len(self._sensors),
            [self._group(pieces) for pieces in by_period if pieces],
            [piece for period in range(PERIODS) for piece in self._pieces(held_out, period)],
        )

    def _minute(self, moment: float) -> float:
        return (moment - self._midnight) / 60

    def _pieces(self, days: np.ndarray, period: int) -> list[Piece]:
        """That period of each day, less any minutes that have no label."""
        minutes = np.array_split(np.arange(MINUTES_A_DAY), PERIODS)[period] + days[:, None] * MINUTES_A_DAY
        labelled = [row[self._activities[row] >= 0] for row in minutes]
        return [Piece(self._symbols[row], self._activities[row]) for row in labelled if len(row)]

    def _group(self, pieces: list[Piece]) -> Group:
        counts = count_transitions([piece.activities for piece in pieces], len(self._names))
        seen = np.flatnonzero(counts.any(axis=1))
        return Group(
            pieces, seen, (counts / counts.sum(axis=1, keepdims=True).clip(min=1))[np.ix_(seen, seen)]
        )


def synthetic_task(seed: int, states: int = 6, symbols: int = 12, length: int = 300) -> Task:
    """Seven samples of a random model whose states persist and favour a few symbols each."""
    random = np.random.default_rng(seed)
    transitions = 0.7 * np.eye(states) + 0.3 * random.dirichlet(np.full(states, 0.5), states)
    emissions = random.dirichlet(np.full(symbols, 0.3), states)
    truth = CategoricalHMM(np.full(states, 1 / states), transitions, emissions)
    samples = [truth.sample(length, random) for _ in range(7)]
    pieces = [Piece(sample.symbols, sample.states) for sample in samples]
    return Task(symbols, [Group(pieces[:5], np.arange(states), transitions)], pieces[5:])
