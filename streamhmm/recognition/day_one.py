"""A model written down from each sensor's kind and room, for a home with no history."""

from collections.abc import Mapping

import numpy as np

from streamhmm.home import BuiltIn, Home, Kind, Room, Sensor
from streamhmm.recognition.model import Model
from streamhmm.recognition.packing import Array
from streamhmm.recognition.states import CONTEXTS, HOURS, OUTCOMES, PHASES, Phase

_MINUTES = {"sleeping": 300, "away": 200, "cooking": 10, "toileting": 2, "showering": 8, "relaxing": 50}
_BY_KIND = {
    Kind.BED: BuiltIn.SLEEPING,
    Kind.SEAT: BuiltIn.RELAXING,
    Kind.ENTRANCE: BuiltIn.AWAY,
    Kind.FRIDGE: BuiltIn.COOKING,
    Kind.TOILET: BuiltIn.TOILETING,
    Kind.SHOWER: BuiltIn.SHOWERING,
    Kind.SINK: BuiltIn.GROOMING,
}
_HOLDING = {Kind.BED, Kind.SEAT, Kind.SHOWER, Kind.SINK}


def day_one_model(home: Home) -> Model:
    seen = {_witnessed(sensor) for sensor in home.sensors.values()} | {BuiltIn.IDLE}
    return prior_model(home, {meaning.value: meaning for meaning in BuiltIn if meaning in seen})


def prior_model(home: Home, activities: Mapping[str, BuiltIn | None]) -> Model:
    meanings = list(activities.values())
    states = len(meanings) * PHASES
    tables = [[_emissions(sensor, meaning) for meaning in meanings] for sensor in home.sensors.values()]
    emissions = np.array(tables).reshape(len(home.sensors), states, CONTEXTS, OUTCOMES)
    known = {name: meaning for name, meaning in activities.items() if meaning}
    return Model(home, tuple(activities), known, _moves(meanings), np.ones((HOURS, states)), emissions)


def _witnessed(sensor: Sensor) -> BuiltIn:
    return BuiltIn.COOKING if sensor.room is Room.KITCHEN else _BY_KIND.get(sensor.kind, BuiltIn.IDLE)


def _moves(meanings: list[BuiltIn | None]) -> Array:
    count = len(meanings)
    moves = np.zeros((count, PHASES, count, PHASES))
    for at, meaning in enumerate(meanings):
        minutes = _MINUTES.get(meaning or "", 5)
        moves[at, :, at] = [[0.1, 0.8, 0.1], [0, 1 - 1 / minutes, 1 / minutes], [0, 0, 0.05]]
        following = [
            (other != at or count == 1) * (1 + 5 * (m == "idle")) for other, m in enumerate(meanings)
        ]
        moves[at, :, :, Phase.FIRST] += np.outer([1 / minutes, 0, 1], following) / sum(following)
    moves = moves.reshape(count * PHASES, -1)
    return np.asarray(moves / moves.sum(axis=1, keepdims=True))


def _emissions(sensor: Sensor, meaning: BuiltIn | None) -> Array:
    own = _witnessed(sensor) is meaning and meaning is not BuiltIn.IDLE
    rates = [0.01, 1e-4 if meaning in ("sleeping", "away") else 0.003, 0.01]
    if own:
        rates = [0.8, 1e-4, 0.8] if meaning == "away" else [0.6, 0.2, 0.4]
    table = np.array([[[1 - rate, 0.4 * rate, 0.6 * rate]] * CONTEXTS for rate in rates])
    if sensor.kind in _HOLDING:
        table[:, 1] = [[0.6, 0.2, 0.2], [0.97, 0.01, 0.02], [0.1, 0.8, 0.1]] if own else [0.4, 0.5, 0.1]
    return table
