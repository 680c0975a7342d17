"""Carries what a model has learned over to other sensors and activities."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace

import numpy as np

from streamhmm.home import BuiltIn, Home
from streamhmm.recognition.day_one import prior_model
from streamhmm.recognition.features import feature_count, source_width
from streamhmm.recognition.model import Model
from streamhmm.recognition.packing import Array
from streamhmm.recognition.roles import channels_of
from streamhmm.recognition.scorer import Network
from streamhmm.recognition.states import PHASES

UNTAUGHT_SCORE = -3.0  # a classifier's, for an activity that it has not been shown


def adapt(model: Model, home: Home, activities: Mapping[str, BuiltIn | None] | None = None) -> Model:
    """The model for this home. What is new to it starts from the day-one assumptions."""
    if activities is None:
        activities = {name: home.meanings.get(name, model.meanings.get(name)) for name in model.activities}
    fresh = prior_model(home, activities)
    kept = match(activities, model.activities)
    new, old = ((np.array(each, int)[:, None] * PHASES + np.arange(PHASES)).ravel() for each in kept)
    fresh.timing[:, new] = model.timing[:, old]
    if len(activities) > 1:  # a lone activity must follow itself
        fresh.moves[np.ix_(new, new)] = model.moves[np.ix_(old, old)]
    if fresh.activities != model.activities:
        fresh.moves[:] /= fresh.moves.sum(axis=1, keepdims=True)
    names = home.current_names
    earlier = [c._replace(sensor=names.get(c.sensor, c.sensor)) for c in channels_of(model.home)[0]]
    new_channels, old_channels = match(channels_of(home)[0], earlier)
    fresh.emissions[np.ix_(new_channels, new)] = model.emissions[np.ix_(old_channels, old)]
    live, hindsight = (
        network and _rewired(network, model, fresh, hindsight)
        for network, hindsight in ((model.live, False), (model.hindsight, True))
    )
    return replace(fresh, live=live, hindsight=hindsight, labelled=model.labelled)


def match(now: Iterable[Hashable], earlier: Iterable[Hashable]) -> tuple[list[int], list[int]]:
    """The positions, now and earlier, of whatever is in both."""
    places = {key: at for at, key in enumerate(earlier)}
    pairs = [(at, places[key]) for at, key in enumerate(now) if key in places]
    return [new for new, _ in pairs], [old for _, old in pairs]


def succession(earlier: Mapping[str, str | None], model: Model) -> Array:
    """For each of an earlier model's activities, the number of the one that takes over from it.

    That is the one with its name, else with its meaning, else `idle`.
    """

    def heir(name: str, meaning: str | None) -> int:
        if name in model.activities:
            return model.activities.index(name)
        return [*(model.numbers_of(BuiltIn(meaning)) if meaning else []), model.idle][0]

    return np.array([heir(*activity) for activity in earlier.items()])


def match_sensors(home: Home, earlier: Iterable[str]) -> tuple[list[int], list[int]]:
    names = home.current_names
    return match(home.sensors, [names.get(name) for name in earlier])


def _rewired(network: Network, model: Model, fresh: Model, hindsight: bool) -> Network:
    """A new sensor gets no weights of its own, but counts towards its room's."""
    shared, width, hidden = feature_count(0, hindsight), source_width(hindsight), len(network.outputs)

    def rows(sensors: list[int]) -> Array:
        own = shared + np.array(sensors, int)[:, None] * width + np.arange(width)
        return np.concatenate([np.arange(shared), own.ravel(), [-1]])

    new_rows, old_rows = map(rows, match_sensors(fresh.home, model.home.sensors))
    new, old = match(fresh.activities, model.activities)
    count, units = len(fresh.activities), list(range(-hidden, 0))
    inputs = np.zeros((feature_count(len(fresh.home.sensors), hindsight) + 1, count + hidden), np.float32)
    inputs[-1, :count] = UNTAUGHT_SCORE
    inputs[np.ix_(new_rows, np.array(new + units))] = network.inputs[np.ix_(old_rows, np.array(old + units))]
    outputs = np.zeros((hidden, count), np.float32)
    outputs[:, new] = network.outputs[:, old]
    return Network(inputs, outputs)
