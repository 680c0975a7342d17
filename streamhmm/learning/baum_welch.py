"""Fits the model's probabilities. Labels rule states out, so that one method serves many, few and none."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from streamhmm.hmm import Dynamics, Steps, expectations
from streamhmm.home import BuiltIn
from streamhmm.learning.diary import UNTOLD, Diary
from streamhmm.learning.recording import Recording
from streamhmm.recognition import STEP, Model
from streamhmm.recognition.packing import Array
from streamhmm.recognition.states import HOURS, MISSING, PHASES

ITERATIONS = 3  # more raise the likelihood, and not the accuracy
CHUNK_STEPS = 4096  # taken as independent, which keeps memory flat
AMPLE_STEPS = 600_000  # a good year; of more unlabelled time than that, an even sample will do
RULED_OUT = -60.0  # not minus infinity: labels may well ask for what the model forbids
# What the prior is worth, in steps of each distribution.
EMISSIONS_PRIOR, MOVES_PRIOR, TIMING_PRIOR = 5.0, 5.0, 2.0
# Unlabelled time is worth at most this many times the prior, however much there is. Left alone, it would
# make states drift from their names to whatever explains the sensors best.
UNLABELLED_WORTH = 5.0
MOST_GROWTH = 20  # nor can it make the rare common, such as going out without opening a door
_HOURS_APART = np.abs((np.arange(HOURS) - np.arange(HOURS)[:, None] + 12) % HOURS - 12)
_NEARBY_HOURS = np.exp(-0.5 * _HOURS_APART**2)


class Counts(NamedTuple):
    """The first axis of each is unlabelled, labelled."""

    emissions: Array
    moves: Array  # (2, hour, state, next state)


def fit_probabilities(prior: Model, recording: Recording, diary: Diary, weights: Array) -> Model:
    allowed = _allowed(prior, recording.steps, diary)
    labelled = ~allowed.all(axis=1)
    model = prior
    if labelled.any():  # new names must take shape before they compete for unlabelled time
        model = _maximise(prior, _count(prior, recording, allowed, weights * labelled), 0)
    for _ in range(ITERATIONS):
        model = _maximise(prior, _count(model, recording, allowed, weights), UNLABELLED_WORTH)
    return model


def _allowed(model: Model, steps: Array, diary: Diary) -> Array:
    """(step, activity). A step that an episode's edge falls in may go to either side."""
    allowed = np.zeros((len(steps), len(model.activities) + 1), bool)  # the last column is UNTOLD's
    for second in (1, STEP / 2, STEP - 1):
        allowed[np.arange(len(steps)), diary.at(steps * STEP + second)] = True
    allowed[allowed[:, UNTOLD]] = True
    # However short a label is, it gets the step that its middle is in.
    claims = ~np.isin(diary.activities, [UNTOLD, *model.numbers_of(BuiltIn.IDLE)])
    middles = (diary.starts[claims] + diary.ends[claims]) / 2 // STEP
    rows = np.searchsorted(steps, middles).clip(max=len(steps) - 1)
    seen = steps[rows] == middles
    allowed[rows[seen]] = False
    allowed[rows[seen], diary.activities[claims][seen]] = True
    return allowed[:, :UNTOLD]


def _count(model: Model, recording: Recording, allowed: Array, weights: Array) -> Counts:
    logs = model.log_emissions()
    channels, symbols, states = logs.shape
    emissions, moves = np.zeros((2, channels * symbols, states)), np.zeros((2 * HOURS, states, states))
    # A second copy of the matrices keeps the labelled steps' transitions apart.
    dynamics = Dynamics(model.usual + 1e-9, np.concatenate([model.transitions] * 2))
    logs = logs.reshape(-1, states).astype(np.float32)
    gaps = np.flatnonzero(np.diff(recording.steps) > 1) + 1
    firsts = np.union1d(np.arange(0, len(weights), CHUNK_STEPS), gaps).tolist()
    stride = len(weights) // AMPLE_STEPS + 1
    for number, chunk in enumerate(map(slice, firsts, [*firsts[1:], None]), 1 - len(firsts)):
        weight, labelled = weights[chunk], ~allowed[chunk].all(axis=1)
        if not weight.any() or (number % stride and not labelled.any()):
            continue
        shown = np.zeros((len(weight), channels * symbols), np.float32)
        np.put_along_axis(shown, recording.symbols[chunk] + symbols * np.arange(channels), 1, axis=1)
        evidence = shown @ logs + RULED_OUT * ~allowed[chunk].repeat(PHASES, axis=1)
        hours = recording.hours[chunk].astype(np.intp) + HOURS * labelled
        found = expectations(dynamics, Steps(evidence, logs=True, matrices=hours))
        for kind, rows in enumerate((~labelled, labelled)):
            if rows.any():
                emissions[kind] += shown[rows].T @ (found.posteriors[rows] * weight[rows, None]).astype(
                    np.float32
                )
                kinds = slice(kind * HOURS, (kind + 1) * HOURS)
                moves[kinds] += found.transition_counts[kinds] * weight[rows].mean()
    emissions = emissions.reshape(2, channels, symbols, states)[:, :, :MISSING].swapaxes(2, 3)
    return Counts(emissions.reshape(2, *model.emissions.shape), moves.reshape(2, HOURS, states, states))


def _maximise(prior: Model, counts: Counts, unlabelled_worth: float) -> Model:
    emissions = _blend(prior.emissions, EMISSIONS_PRIOR, counts.emissions, unlabelled_worth)
    moves = _blend(prior.moves, MOVES_PRIOR, counts.moves.sum(axis=1), unlabelled_worth)
    # Entries into each state at each hour, against as many as there would be if the hour made no difference.
    others = ~np.eye(len(moves), dtype=bool)
    entered = _NEARBY_HOURS @ (counts.moves * others).sum(axis=2)
    expected = _NEARBY_HOURS @ counts.moves.sum(axis=3) @ (moves * others)
    trust = np.minimum(1, unlabelled_worth * TIMING_PRIOR / (expected[0].mean(axis=0) + 1e-9))
    timing = (entered[1] + trust * entered[0] + TIMING_PRIOR * prior.timing) / (
        expected[1] + trust * expected[0] + TIMING_PRIOR
    )
    return replace(prior, moves=moves, timing=timing, emissions=emissions)


def _blend(prior: Array, worth: float, counts: Array, unlabelled_worth: float) -> Array:
    unlabelled, labelled = counts
    trust = np.minimum(1, unlabelled_worth * worth / (unlabelled.sum(axis=-1, keepdims=True) + 1e-9))
    known = worth * prior + labelled
    blend = known + np.minimum(trust * unlabelled, MOST_GROWTH * known)
    return np.asarray(blend / blend.sum(axis=-1, keepdims=True))
