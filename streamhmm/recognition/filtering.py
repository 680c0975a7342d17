"""Runs the filter over blocks of steps. Beliefs and episodes each have one, weighted in their own way."""

from typing import Any, NamedTuple

import numpy as np

from streamhmm.hmm import Dynamics, OnlineFilter, Steps
from streamhmm.home import HOUR, BuiltIn
from streamhmm.recognition.clock import local_hours
from streamhmm.recognition.model import Model
from streamhmm.recognition.observer import Observer
from streamhmm.recognition.packing import Array
from streamhmm.recognition.roles import Role, channels_of
from streamhmm.recognition.scorer import Scorer, Scores
from streamhmm.recognition.states import MIDDLE, MISSING, OUTCOMES, PHASES, QUIET
from streamhmm.recognition.stepper import Block, Break

FADE_SECONDS = HOUR  # over which an outage wears the belief down to no knowledge


class Weights(NamedTuple):
    """The powers to which the model's own probabilities are raised."""

    emissions: float = 1.0
    transitions: float = 1.0


# A classifier has seen the same sensors already, so the probabilities count for less beside it.
_BESIDE_LIVE = Weights(emissions=0.3, transitions=0.3)
_BESIDE_HINDSIGHT = Weights(emissions=0.25, transitions=0.35)
_BESIDE_SELF_TAUGHT = Weights(emissions=0.75, transitions=0.5)  # it knows only what they have told it


class Filtering:
    def __init__(self, model: Model, *, hindsight: bool) -> None:
        self._model = model
        network = model.hindsight if hindsight else model.live
        weights = _weights(model, hindsight) if network else Weights()
        self.dynamics = Dynamics(model.start, model.transitions**weights.transitions)
        self.observer = Observer(model.home)
        self._scorer = Scorer(self.observer, _weighted_logs(model, weights.emissions), network, hindsight)
        self.filter = OnlineFilter(self.dynamics)
        self._blind_since: float | None = None

    def score(self, block: Block, rows: int) -> tuple[Steps, Scores]:
        """Weigh the first rows; the others are only looked ahead to."""
        hours = local_hours(block.steps[:rows], self._model.home.zone)
        self.observer.load(block)
        scores = self._scorer.score(rows, hours)
        return Steps(scores.evidence, logs=True, matrices=hours.astype(np.intp)), scores

    def interrupt(self, pause: Break) -> None:
        if self._blind_since is not None:
            kept = np.exp((self._blind_since - pause.time) / FADE_SECONDS)
            self.believe(kept * self.filter.belief + (1 - kept) * self._model.start)
        self._blind_since = pause.time if pause.blind else None

    def believe(self, shares: Array) -> None:
        scores = np.log(shares + 1e-9 * self._model.start)
        self.filter = OnlineFilter(self.dynamics, {"scores": scores, "log_likelihood": 0})

    def save(self) -> dict[str, Any]:
        return {
            "observer": self.observer.save(),
            "scores": self.filter.save()["scores"].tolist(),
            "blind_since": self._blind_since,
        }

    def restore(self, saved: dict[str, Any], heirs: Array | None) -> None:
        """If it was saved under another model, `heirs` renumbers that model's activities."""
        times, traces = saved["observer"]
        names = self._model.home.current_names
        self.observer.restore(times, {names[old]: trace for old, trace in traces.items() if old in names})
        self._blind_since = saved["blind_since"]
        if heirs is None:
            self.filter = OnlineFilter(self.dynamics, {"scores": saved["scores"], "log_likelihood": 0})
        elif saved["scores"]:
            earlier = np.exp(np.reshape(saved["scores"], (-1, PHASES)) - max(saved["scores"]))
            shares = np.zeros((len(self._model.activities), PHASES))
            np.add.at(shares, heirs, earlier)
            self.believe(shares.ravel())


def _weights(model: Model, hindsight: bool) -> Weights:
    if not hindsight:
        return _BESIDE_LIVE
    shares = model.labelled, 1 - model.labelled
    return Weights(*np.average([_BESIDE_HINDSIGHT, _BESIDE_SELF_TAUGHT], axis=0, weights=shares))


def _weighted_logs(model: Model, weight: float) -> Array:
    logs = model.log_emissions()
    # However little the emissions count otherwise, a door that moves ends an absence.
    doors = [channel.role in (Role.ENTRANCE, Role.PRESENCE) for channel in channels_of(model.home)[0]]
    changes = [symbol for symbol in range(MISSING) if symbol % OUTCOMES != QUIET]
    absences = [at * PHASES + MIDDLE for at in model.numbers_of(BuiltIn.AWAY)]
    where = np.ix_(np.flatnonzero(doors), np.array(changes), np.array(absences, int))
    unweighted = logs[where]
    logs *= weight
    logs[where] = unweighted
    return logs
