"""A history held compactly, because training goes through it several times."""

from array import array
from collections.abc import Iterable, Iterator
from typing import Any, cast

import numpy as np

from streamhmm.home import Home, Reading, State
from streamhmm.recognition.clock import local_hours
from streamhmm.recognition.observer import Observer
from streamhmm.recognition.replaying import cut_into_steps
from streamhmm.recognition.roles import channels_of
from streamhmm.recognition.scorer import Scorer
from streamhmm.recognition.states import CHANGED, MISSING
from streamhmm.recognition.stepper import Block


class Tape:
    """Readings in twelve bytes each."""

    def __init__(self, readings: Iterable[Reading]) -> None:
        self._times, self._codes = array("d"), array("I")
        codes: dict[tuple[str, State], int] = {}
        for time, sensor, state in readings:
            self._times.append(time)
            self._codes.append(codes.setdefault((sensor, state), len(codes)))
        self.sensors, self._states = [sensor for sensor, _ in codes], [state for _, state in codes]

    def span(self) -> tuple[float, float] | None:
        return (self._times[0], self._times[-1]) if self._times else None

    def play(self, delay: float = 0) -> Iterator[Reading]:
        times = map(float(delay).__add__, self._times)
        sensors, states = (map(table.__getitem__, self._codes) for table in (self.sensors, self._states))
        return cast(Iterator[Reading], zip(times, sensors, states, strict=True))  # plain tuples are faster


class Recording:
    def __init__(self, readings: Iterable[Reading], home: Home) -> None:
        self.home, self.tape = home, Tape(readings)
        channels = len(channels_of(home)[0])
        observer = Observer(home)
        scorer = Scorer(observer, np.zeros((channels, MISSING + 1, 1)), None, False)
        nothing = np.empty((0, channels), np.uint8)
        parts: list[tuple[Any, ...]] = [(np.empty(0, np.int64), nothing.ravel(), nothing, np.empty(0, bool))]
        for block in self.blocks():
            observer.load(block)
            hours = local_hours(block.steps, home.zone)
            scores = scorer.score(len(hours), hours)
            stirred = (scores.marks & CHANGED).any(axis=1)
            parts.append((block.steps, hours.astype(np.uint8), scores.symbols, stirred))
        # For each observed step: its number, its hour, each channel's symbol, whether anything moved.
        self.steps, self.hours, self.symbols, self.stirred = map(np.concatenate, zip(*parts, strict=True))

    def blocks(self, delay: float = 0) -> Iterator[Block]:
        return (
            piece for piece in cut_into_steps(self.home, self.tape.play(delay)) if isinstance(piece, Block)
        )
