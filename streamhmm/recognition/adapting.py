"""Fits a model to a home whose sensors have been added, renamed or removed since it was made."""

from collections.abc import Iterable

from streamhmm.home import Home
from streamhmm.recognition.day_one import prior_model
from streamhmm.recognition.model import Model


def adapt(model: Model, home: Home) -> Model:
    fresh = prior_model(home, {name: model.meanings.get(name) for name in model.activities})
    new, old = match_sensors(model.home.sensors, home)
    fresh.emissions[new] = model.emissions[old]
    return Model(home, model.activities, model.meanings, model.moves, model.timing, fresh.emissions)


def match_sensors(names: Iterable[str], home: Home) -> tuple[list[int], list[int]]:
    """The positions in the home, and among the earlier names, of the sensors that are in both."""
    current = home.current_names
    earlier = {current[name]: at for at, name in enumerate(names) if name in current}
    pairs = [(at, earlier[name]) for at, name in enumerate(home.sensors) if name in earlier]
    return [new for new, _ in pairs], [old for _, old in pairs]
