"""Draws the steps that a classifier learns from."""

from typing import NamedTuple

import numpy as np

from streamhmm.learning.diary import UNTOLD, Diary
from streamhmm.learning.recording import Recording
from streamhmm.recognition.clock import local_hours
from streamhmm.recognition.features import Features, feature_count
from streamhmm.recognition.observer import Observer
from streamhmm.recognition.packing import Array
from streamhmm.recognition.rows import after, joined
from streamhmm.recognition.states import FORESIGHT, STEP
from streamhmm.recognition.stepper import Block

# Playing the history a little later cuts it into other steps, which shows short activities from more sides.
DELAYS = (0, 20, 40)
MOST_EXAMPLES = 15_000
MOST_BYTES = 60_000_000
BALANCE = 0.45  # an activity's steps are weighted by its share of the time to minus this power
GUESSED_WORTH = 0.2  # of a step that no label tells of, so that the model's own answer stands in
STIRRED_ODDS = 6  # steps near a change differ more from each other than those of a long silence


class Examples(NamedTuple):
    features: Array
    activities: Array
    weights: Array


def draw_examples(
    recording: Recording, told: Diary, guessed: Diary, weights: Array, hindsight: bool
) -> Examples:
    chance = np.random.default_rng(0)
    size = feature_count(len(recording.home.sensors), hindsight)
    # A diary that is kept to the minute has nothing to say about the seconds.
    on_the_minute = told.starts[1:] % STEP == 0
    delays = DELAYS[:1] if 3 * on_the_minute.sum() > len(on_the_minute) else DELAYS
    count = min(MOST_EXAMPLES, MOST_BYTES // (4 * size)) // len(delays)
    near = np.convolve(recording.stirred, np.ones(7))[3:-3] > 0
    drawn = []
    for delay in delays:
        times = (recording.steps + (0.5 if hindsight else 1)) * STEP - delay
        activities, worth = _targets(told.at(times), guessed.at(times), weights)
        chances = _capped(worth * np.where(near, STIRRED_ODDS, 1), count)
        rows = np.flatnonzero(chance.random(len(chances)) < chances)
        drawn.append((recording.steps[rows], activities[rows], worth[rows] / chances[rows]))
    steps, activities_drawn, weights_drawn = zip(*drawn, strict=True)
    table = np.zeros((sum(map(len, steps)), size), np.float32)
    tables = np.split(table, np.cumsum([len(each) for each in steps])[:-1])
    found = [_tabulate(recording, *each, hindsight) for each in zip(delays, steps, tables, strict=True)]
    return Examples(
        table, np.concatenate(activities_drawn), np.concatenate(weights_drawn) * np.concatenate(found)
    )


def _targets(told: Array, guessed: Array, weights: Array) -> tuple[Array, Array]:
    activities = np.where(told == UNTOLD, guessed, told)
    worth = weights * np.where(told == UNTOLD, GUESSED_WORTH, 1) * (activities != UNTOLD)
    activities = activities.clip(min=0)
    return activities, worth * (np.bincount(activities, worth)[activities] + 1) ** -BALANCE


def _capped(odds: Array, count: int) -> Array:
    """Chances in proportion to the odds, as far as that leaves them below 1, that sum to about `count`."""
    chances = odds
    for _ in range(8):
        chances = np.minimum(1, chances * count / (chances.sum() + 1e-9))
    return chances


def _tabulate(recording: Recording, delay: float, steps: Array, table: Array, hindsight: bool) -> Array:
    """Fill in the features of the steps. Returns which were there: a delay can move one into an outage."""
    observer = Observer(recording.home)
    features = Features(observer, hindsight)
    found = np.zeros(len(steps), bool)

    def take(block: Block, rows: int) -> Block:
        if rows > 0 and len(steps):
            places = np.searchsorted(steps, block.steps[:rows]).clip(max=len(steps) - 1)
            places[steps[places] != block.steps[:rows]] = -1
            found[places[places >= 0]] = True
            observer.load(block)
            features.tabulate(local_hours(block.steps[:rows], recording.home.zone), places, table)
        return after(block, max(rows, 0))

    waiting = Block.blank(0, len(recording.home.sensors))
    for block in recording.blocks(delay):
        if len(waiting.steps) and block.steps[0] != waiting.steps[-1] + 1:
            waiting = take(waiting, len(waiting.steps))
        waiting = joined(waiting, block)
        waiting = take(waiting, len(waiting.steps) - FORESIGHT)
    take(waiting, len(waiting.steps))
    return found
