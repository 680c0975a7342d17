"""Picks the few episodes whose labels would teach the most."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from math import sqrt

from streamhmm.home import MINUTE, UNKNOWN, Episode, Label

_FULL_LESSON = 15 * MINUTE  # a longer episode only repeats itself
_LEAST_DOUBT = 0.05  # a model can be sure and wrong, above all of an activity that nobody has labelled
_WORTH_ASKING = 0.03


def choose_questions(episodes: Iterable[Episode], labels: Sequence[Label], count: int) -> list[Episode]:
    """Best first: doubtful, long enough to remember, and of an activity with few labels so far."""
    taught = Counter(label.activity for label in labels)
    candidates = [each for each in episodes if each.activity != UNKNOWN and not label_over(each, labels)]

    def worth(episode: Episode) -> float:
        length = min((episode.end or episode.start) - episode.start, _FULL_LESSON) / _FULL_LESSON
        return max(1 - episode.confidence, _LEAST_DOUBT) * length / sqrt(1 + taught[episode.activity])

    chosen: list[Episode] = []
    while candidates and len(chosen) < count and worth(best := max(candidates, key=worth)) >= _WORTH_ASKING:
        chosen.append(best)
        candidates.remove(best)
        taught[best.activity] += 3  # as if well taught, so that the next question is of another kind
    return chosen


def label_over(episode: Episode, labels: Sequence[Label]) -> str | None:
    """The user's word for the middle of an episode, or for any of one that still lasts."""
    if episode.end is None:
        return labels[-1].activity if labels and labels[-1].end > episode.start else None
    middle = (episode.start + episode.end) / 2
    at = bisect_right(labels, middle, key=lambda label: label.start)
    return labels[at - 1].activity if at and labels[at - 1].end > middle else None
