"""Judges models on days that they have not learned from.

Likelihood alone will not do: Baum-Welch raises it even while activities drift away from their names.
"""

from collections.abc import Sequence
from typing import NamedTuple

from streamhmm.evaluation.scores import score
from streamhmm.home import HOUR
from streamhmm.learning import log_likelihood
from streamhmm.recognition import Model, replay
from streamhmm.retraining.implied import Implied
from streamhmm.retraining.material import Material, Stretch

TOLERANCE = 0.01  # of either agreement: about what chance does to it
CLEAR_GAIN = 0.03
AMPLE_LABELS = 6 * HOUR  # enough for them to overrule the sensors' kinds


class Marks(NamedTuple):
    """An agreement runs from 0 to 1, and is 0 for every model where there is nothing to agree with."""

    labels: float
    kinds: float
    log_likelihood: float  # per minute


class Verdict(NamedTuple):
    passed: bool
    reason: str  # goes on from "On the days held out, the new model ..."


class Gate:
    def __init__(self, material: Material, days: Sequence[Stretch]) -> None:
        self._material = material
        self._days = days
        self._labels = material.labels_in(days)
        self._implied = Implied(material.home, days, material.readings(days), self._labels)

    def marks(self, model: Model) -> Marks:
        home, readings = self._material.home, self._material.readings
        episodes = list(replay(model, home, readings(self._days)))
        return Marks(
            score(self._labels, episodes).mean_f1,
            self._implied.agreement(episodes, model.meanings),
            log_likelihood(model, home, readings(self._days)),
        )

    def judge(self, new: Marks, old: Marks, start: Marks, *, must_gain: bool) -> Verdict:
        labels = f"your labels ({new.labels:.0%} against {old.labels:.0%})"
        kinds = f"what the sensors imply, such as sleep in bed ({new.kinds:.0%} against {old.kinds:.0%})"
        ample = sum(label.end - label.start for label in self._labels) >= AMPLE_LABELS
        if _falls_short(new.labels, old.labels, start.labels):
            return Verdict(False, f"agreed less with {labels}")
        if ample and new.labels > old.labels + CLEAR_GAIN:
            return Verdict(True, f"agreed better with {labels}")
        if _falls_short(new.kinds, old.kinds, start.kinds):
            return Verdict(False, f"agreed less with {kinds}")
        if new.kinds > old.kinds + CLEAR_GAIN:
            return Verdict(True, f"agreed better with {kinds}")
        if not must_gain:
            return Verdict(True, f"kept to {kinds}")
        # Anything learned foresees the sensors better than the starting model does, right or wrong.
        if old != start and new.log_likelihood > old.log_likelihood:
            return Verdict(True, f"foresaw the sensors better, and kept to {kinds}")
        return Verdict(False, f"was not clearly better than the one in use at {kinds}")


def _falls_short(new: float, old: float, start: float) -> bool:
    """Measuring against the starting model too keeps small losses from adding up over many nights."""
    return new < max(old - TOLERANCE, min(old, start - TOLERANCE))
