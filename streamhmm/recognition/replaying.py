"""Whole histories, played through the recogniser."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from streamhmm.hmm import OnlineFilter
from streamhmm.home import Episode, Home, Label, Reading
from streamhmm.recognition.adapting import adapt
from streamhmm.recognition.evidence import Scorer
from streamhmm.recognition.model import Model
from streamhmm.recognition.packing import Array
from streamhmm.recognition.recogniser import Recogniser
from streamhmm.recognition.states import PHASES
from streamhmm.recognition.stepper import STEP, Block, Stepper

CHUNK_READINGS = 4096


class Beliefs(NamedTuple):
    times: Array  # the end of each step; outages have none
    posteriors: Array  # (step, activity), in the order of `activities`
    activities: tuple[str, ...]


def replay(model: Model, home: Home, readings: Iterable[Reading]) -> Iterator[Episode]:
    """The ended episodes, without gaps from the first reading to the last."""
    recogniser, rest = Recogniser(model, home), iter(readings)
    while chunk := list(islice(rest, CHUNK_READINGS)):
        yield from (episode for episode in recogniser.observe(chunk) if episode.end is not None)
    yield from (episode for episode in recogniser.finish() if episode.end is not None)


def replay_beliefs(model: Model, home: Home, readings: Iterable[Reading]) -> Beliefs:
    """The filter's posterior at the end of each step."""
    model = adapt(model, home)
    scorer = Scorer(model)
    online = OnlineFilter(scorer.dynamics)
    times, posteriors = [np.empty(0)], [np.empty((0, len(model.activities)))]
    for block in Stepper(home).advance(readings):
        if isinstance(block, Block):
            times.append((block.steps + 1.0) * STEP)
            states = online.advance(scorer.score(block))
            posteriors.append(states.reshape(len(states), -1, PHASES).sum(axis=2))
    return Beliefs(np.concatenate(times), np.concatenate(posteriors), model.activities)


def replay_live(model: Model, home: Home, readings: Iterable[Reading]) -> Iterator[Label]:
    """The filter's most probable activity, as it stood at each moment."""
    recogniser = Recogniser(model, home)
    shown, clock = None, None
    for reading in readings:
        ticks = range(0) if clock is None else range(int(clock // STEP) + 1, int(reading.time // STEP) + 1)
        for taken, clock in [*(([], float(tick * STEP)) for tick in ticks[:3000]), ([reading], reading.time)]:
            recogniser.observe(taken, clock)
            activity = recogniser.belief().activity
            if shown is None or activity != shown.activity:
                if shown and clock > shown.start:
                    yield shown._replace(end=clock)
                shown = Label(clock, clock, activity)
    if shown and clock and clock > shown.start:
        yield shown._replace(end=clock)
