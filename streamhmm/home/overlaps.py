"""A home does one thing at a time, but labels may overlap."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from math import inf

from streamhmm.home.activities import Episode, Label


def without_overlaps(labels: Iterable[Label]) -> list[Label]:
    """The shorter label wins, as a visit to the toilet does over the night around it."""
    return painted(sorted(labels, key=lambda label: (label.start - label.end, label)))


def painted(labels: Iterable[Label], over: Iterable[Label] = ()) -> list[Label]:
    """In order and not overlapping. Each label covers those given before it, and any of `over`."""
    in_force = list(over)  # already in order and not overlapping
    for new in labels:
        first = bisect_right(in_force, new.start, key=lambda label: label.end)
        stop = bisect_left(in_force, new.end, key=lambda label: label.start)
        covered = in_force[first:stop]
        before = [label._replace(end=new.start) for label in covered[:1] if label.start < new.start]
        after = [label._replace(start=new.end) for label in covered[-1:] if label.end > new.end]
        in_force[first:stop] = [*before, new, *after]
    return in_force


def overlaps(labels: Sequence[Label], episodes: Iterable[Episode | Label]) -> Iterator[tuple[Label, str]]:
    """Each piece of a label that one episode covers, with that episode's activity."""
    first = 0
    for episode in episodes:
        end = inf if episode.end is None else episode.end
        while first < len(labels) and labels[first].end <= episode.start:
            first += 1
        for index in range(first, len(labels)):
            if (label := labels[index]).start >= end:
                break
            yield (
                Label(max(label.start, episode.start), min(label.end, end), label.activity),
                episode.activity,
            )


def merged(stretches: Iterable[tuple[float, float]]) -> list[tuple[float, float]]:
    """In order, with those that touch made one, and without empty ones."""
    whole: list[tuple[float, float]] = []
    for start, end in sorted(stretches):
        if whole and start <= whole[-1][1]:
            whole[-1] = whole[-1][0], max(whole[-1][1], end)
        elif start < end:
            whole.append((start, end))
    return whole
