"""Judges models on days that they have not learned from.

Likelihood alone will not do: Baum-Welch raises it even while activities drift away from their names.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from streamhmm.evaluation.scores import score
from streamhmm.home import HOUR, BuiltIn
from streamhmm.learning import log_likelihood
from streamhmm.recognition import Model, replay
from streamhmm.retraining.implied import Implied
from streamhmm.retraining.material import Material, Stretch

MOST_HELD_OUT = 8  # days: a whole week, and today
TELLING_DAYS = 4  # held out, for a small gain to count
TOLERANCE = 0.01  # of either agreement: about what chance does to it
CLEAR_GAIN = 0.03
AMPLE_LABELS = 6 * HOUR  # enough for them to overrule the sensors' kinds
NOTABLE_MINUTES = 10
LEAST_KEPT = 0.25  # of an unwitnessed activity's time


class Marks(NamedTuple):
    """An agreement runs from 0 to 1, and is 0 for every model where there is nothing to agree with."""

    labels: float
    kinds: float
    log_likelihood: float  # per minute
    unwitnessed: Mapping[BuiltIn, int] = {}  # minutes of the activities that the kinds cannot vouch for


class Verdict(NamedTuple):
    passed: bool
    reason: str  # goes on from "On the days held out, the new model ..."


class Gate:
    def __init__(self, material: Material, days: Sequence[Stretch]) -> None:
        self._material = material
        self._days = days
        self._labels = material.labels_in(days)
        self.has_ample_labels = sum(label.end - label.start for label in self._labels) >= AMPLE_LABELS
        self._implied = Implied(material.home, days, material.readings(days), self._labels)

    def marks(self, model: Model) -> Marks:
        home, readings = self._material.home, self._material.readings
        episodes = list(replay(model, home, readings(self._days)))
        claims = self._implied.claims(episodes, model.meanings)
        return Marks(
            score(self._labels, episodes).mean_f1,
            self._implied.agreement(claims),
            log_likelihood(model, home, readings(self._days)),
            self._implied.unwitnessed(claims),
        )

    def judge(self, new: Marks, old: Marks, start: Marks, *, must_gain: bool) -> Verdict:
        labels = f"your labels ({new.labels:.0%} against {old.labels:.0%})"
        kinds = f"what the sensors imply, such as sleep in bed ({new.kinds:.0%} against {old.kinds:.0%})"
        if _falls_short(new.labels, old.labels, start.labels):
            return Verdict(False, f"agreed less with {labels}")
        if self.has_ample_labels and new.labels > old.labels + CLEAR_GAIN:
            return Verdict(True, f"agreed better with {labels}")
        if _falls_short(new.kinds, old.kinds, start.kinds):
            return Verdict(False, f"agreed less with {kinds}")
        if lost := _lost(new, old):
            return Verdict(False, f"all but stopped recognising {' and '.join(lost)}")
        # The fewer the days, the more chance can do.
        if new.kinds > old.kinds + CLEAR_GAIN * MOST_HELD_OUT / len(self._days):
            return Verdict(True, f"agreed better with {kinds}")
        if not must_gain:
            return Verdict(True, f"kept to {kinds}")
        # Anything learned foresees the sensors better than the starting model, so that alone is no gain.
        is_proven = len(self._days) >= TELLING_DAYS and new.kinds > start.kinds + TOLERANCE
        if (old != start or is_proven) and new.log_likelihood > old.log_likelihood:
            return Verdict(True, f"foresaw the sensors better, and kept to {kinds}")
        return Verdict(False, f"was not clearly better than the one in use at {kinds}")


def has_strayed(final: Marks, trial: Marks) -> bool:
    """Whether learning from the held-out days as well undid what the trial passed with."""
    return final.kinds < trial.kinds - CLEAR_GAIN or bool(_lost(final, trial))


def _lost(new: Marks, old: Marks) -> list[BuiltIn]:
    notable = {meaning: time for meaning, time in old.unwitnessed.items() if time >= NOTABLE_MINUTES}
    return [meaning for meaning, time in notable.items() if new.unwitnessed[meaning] < LEAST_KEPT * time]


def _falls_short(new: float, old: float, start: float) -> bool:
    """Measuring against the starting model too keeps small losses from adding up over many nights."""
    return new < max(old - TOLERANCE, min(old, start - TOLERANCE))
