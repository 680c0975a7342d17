"""How well episodes agree with labels. Only time that is both labelled and observed counts."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from streamhmm.home import UNKNOWN, BuiltIn, Episode, Label
from streamhmm.home.overlaps import overlaps


@dataclass(frozen=True)
class Scores:
    """Shares run from 0 to 1, and are 0 where there is nothing to take a share of."""

    seconds: Mapping[tuple[str, str], float]  # by the labelled and the recognised activity

    @cached_property
    def labelled(self) -> dict[str, float]:
        return self._totals(0)

    @cached_property
    def recognised(self) -> dict[str, float]:
        return self._totals(1)

    def recall(self, activity: str) -> float:
        """Of the time labelled with the activity, the share recognised as it."""
        return _share(self._right(activity), self.labelled.get(activity, 0))

    def precision(self, activity: str) -> float:
        """Of the time recognised as the activity, the share labelled with it."""
        return _share(self._right(activity), self.recognised.get(activity, 0))

    def f1(self, activity: str) -> float:
        return _share(
            2 * self._right(activity), self.labelled.get(activity, 0) + self.recognised.get(activity, 0)
        )

    @property
    def mean_f1(self) -> float:
        """Every labelled activity weighs the same, however short."""
        return fmean(map(self.f1, self.labelled)) if self.labelled else 0.0

    @property
    def accuracy(self) -> float:
        return _share(sum(map(self._right, self.labelled)), sum(self.labelled.values()))

    def _right(self, activity: str) -> float:
        return self.seconds.get((activity, activity), 0)

    def _totals(self, side: int) -> dict[str, float]:
        totals: dict[str, float] = defaultdict(float)
        for pair, seconds in self.seconds.items():
            totals[pair[side]] += seconds
        return dict(totals)


def score(
    labels: Sequence[Label], episodes: Iterable[Episode | Label], names: set[str] | None = None
) -> Scores:
    """Both are in order and without overlaps. Give `names` if the labels are part of a larger diary."""
    names = names or {label.activity for label in labels}
    seconds: dict[tuple[str, str], float] = defaultdict(float)
    for label, recognised in overlaps(labels, episodes):
        if recognised != UNKNOWN:
            seconds[label.activity, as_labelled(recognised, label.activity, names)] += label.end - label.start
    return Scores(dict(seconds))


def as_labelled(recognised: str, labelled: str, names: set[str]) -> str:
    """`idle` means "none of the others", so it takes in any activity for which the labels have no name."""
    return labelled if labelled == BuiltIn.IDLE and recognised not in names else recognised


def _share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0
