"""Baum-Welch from the day-one model, held to the labels where there are any."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from streamhmm import hmm
from streamhmm.home import BuiltIn, Home, Label, Reading
from streamhmm.recognition import STEP, Model, day_one_model
from streamhmm.recognition.adapting import adapt
from streamhmm.recognition.day_one import prior_model
from streamhmm.recognition.evidence import Scorer, local_hours
from streamhmm.recognition.states import MISSING, PHASES
from streamhmm.recognition.stepper import Block, Stepper


def train(
    readings: Iterable[Reading],
    labels: Sequence[Label],
    home: Home,
    *,
    start: Model | None = None,
    half_life_days: float | None = None,
) -> Model:
    prior = adapt(start, home) if start else day_one_model(home)
    if new := sorted({label.activity for label in labels} - set(prior.activities)):
        built_in = {meaning.value: meaning for meaning in BuiltIn}
        named = {name: home.meanings.get(name, built_in.get(name)) for name in new}
        kept = {n: m for n in prior.activities if (m := prior.meanings.get(n)) not in named.values() or not m}
        prior = prior_model(home, {**kept, **named})
    blocks = [block for block in Stepper(home).advance(readings) if isinstance(block, Block)]
    if not blocks:
        return prior
    steps = np.concatenate([block.steps for block in blocks])
    symbols = np.concatenate([block.symbols for block in blocks])
    hours = np.concatenate([local_hours(block.steps, home.zone) for block in blocks])
    penalty = np.zeros((len(steps), len(prior.activities)))
    for label in labels:
        first, last = np.searchsorted((steps + 0.5) * STEP, [label.start, label.end])
        penalty[first:last] = -50
        penalty[first:last, prior.activities.index(label.activity)] = 0
    model = prior
    for _ in range(3):
        scorer = Scorer(model)
        evidence = scorer.emitted(symbols) + penalty.repeat(PHASES, axis=1)
        found = hmm.expectations(scorer.dynamics, hmm.Steps(evidence, logs=True, matrices=hours))
        counts = [[found.posteriors[column == s].sum(axis=0) for s in range(MISSING)] for column in symbols.T]
        emissions = np.transpose(counts, (0, 2, 1)).reshape(prior.emissions.shape) + 50 * prior.emissions
        moves = found.transition_counts.sum(axis=0) + 10 * prior.moves
        emissions /= emissions.sum(axis=3, keepdims=True)
        model = replace(prior, moves=moves / moves.sum(axis=1, keepdims=True), emissions=emissions)
    return model


def log_likelihood(model: Model, home: Home, readings: Iterable[Reading]) -> float:
    """How well the model predicts the readings, per observed step. 0 if there are none."""
    scorer = Scorer(adapt(model, home))
    online, count = hmm.OnlineFilter(scorer.dynamics), 0
    for block in Stepper(home).advance(readings):
        if isinstance(block, Block):
            count += len(online.advance(scorer.score(block)))
    return online.log_likelihood / max(count, 1)
