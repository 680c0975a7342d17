"""Whole histories, played through the parts of the recogniser."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

import numpy as np

from streamhmm.home import UNKNOWN, Episode, Home, Label, Reading
from streamhmm.recognition.adapting import adapt
from streamhmm.recognition.believing import Believer
from streamhmm.recognition.decoding import Decoder
from streamhmm.recognition.model import Model
from streamhmm.recognition.packing import Array
from streamhmm.recognition.states import STEP
from streamhmm.recognition.stepper import Block, Break, Stepper


class Beliefs(NamedTuple):
    times: Array  # the end of each step; outages and long lulls have none
    posteriors: Array  # (step, activity)
    activities: tuple[str, ...]


def cut_into_steps(
    home: Home, readings: Iterable[Reading], glimpses: bool = False
) -> Iterator[Block | Break]:
    stepper = Stepper(list(home.sensors), glimpses)
    yield from stepper.advance(readings)
    yield from stepper.finish()


def replay(
    model: Model, home: Home, readings: Iterable[Reading], *, patient: bool = False
) -> Iterator[Episode]:
    """The ended episodes, without gaps from the first reading to the last."""
    decoder = Decoder(adapt(model, home), patient=patient)
    for piece in cut_into_steps(home, readings):
        yield from (episode for episode in decoder.take([piece]) if episode.end is not None)


def replay_beliefs(model: Model, home: Home, readings: Iterable[Reading]) -> Beliefs:
    """The filter's posterior at the end of each step."""
    believer = Believer(adapt(model, home))
    times, posteriors = [np.empty(0)], [np.empty((0, len(model.activities)))]
    for piece in Stepper(list(home.sensors)).advance(readings):
        if isinstance(piece, Block):
            times.append(piece.steps * STEP + piece.seconds)
            posteriors.append(believer.advance(piece))
        else:
            believer.filtering.interrupt(piece)
    return Beliefs(np.concatenate(times), np.concatenate(posteriors), model.activities)


def replay_live(model: Model, home: Home, readings: Iterable[Reading]) -> Iterator[Label]:
    """The filter's most probable activity as it stood at each moment, without gaps."""
    # An outage is confirmed a blink after it begins, so a turn can be dated just before the one it follows.
    turns = accumulate(
        _turns(adapt(model, home), readings), lambda last, turn: (max(last[0], turn[0]), turn[1])
    )
    spans = (Label(start, end, activity) for (start, activity), (end, _) in pairwise(turns) if end > start)
    for _, run in groupby(spans, lambda span: span.activity):
        yield reduce(lambda whole, span: whole._replace(end=span.end), run)


def _turns(model: Model, readings: Iterable[Reading]) -> Iterator[tuple[float, str]]:
    """Moments at which the belief may have changed, and the last moment."""
    believer, activity = Believer(model), UNKNOWN
    for piece in cut_into_steps(model.home, readings, glimpses=True):
        if isinstance(piece, Block):
            best = believer.advance(piece).argmax(axis=1)
            rows = np.flatnonzero(np.diff(best, prepend=-1))
            times = np.round(piece.steps[rows] * STEP + piece.seconds[rows], 3)
            yield from zip(times.tolist(), [model.activities[at] for at in best[rows]], strict=True)
            activity = model.activities[best[-1]]
            continue
        believer.filtering.interrupt(piece)
        if piece.blind or activity == UNKNOWN:
            activity = UNKNOWN if piece.blind else believer.belief(piece.time, None).activity
        yield round(piece.time, 3), activity
