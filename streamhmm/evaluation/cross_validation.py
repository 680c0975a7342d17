"""Tests each labelled day on a model that has seen neither its labels nor its events."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from itertools import pairwise
from math import inf
from typing import NamedTuple

from streamhmm.errors import UserError
from streamhmm.evaluation.calibration import Band, bands
from streamhmm.evaluation.days import by_day, latest_days, without_days
from streamhmm.evaluation.scores import Scores, as_labelled, score
from streamhmm.history import Progress, no_progress
from streamhmm.home import BuiltIn, Home, Label, Reading, day_bounds
from streamhmm.learning import blank_out, train
from streamhmm.learning.recording import Tape
from streamhmm.recognition import Model, replay, replay_beliefs

FOLDS = 5
MAX_DAYS = 90


class Day(NamedTuple):
    date: date
    labelled: list[Label]
    recognised: list[Label]
    fold: int  # days of one fold are held out together


class Evaluation(NamedTuple):
    days: list[Day]
    scores: Scores
    calibration: list[Band]
    meanings: dict[str, BuiltIn]


def evaluate(
    readings: Iterable[Reading],
    labels: Sequence[Label],
    home: Home,
    max_days: int = MAX_DAYS,
    progress: Progress = no_progress,
) -> Evaluation:
    """Cross-validate on the latest `max_days` labelled days that the readings reach."""
    tape, diary = Tape(readings), by_day(labels, home.zone)
    dates = latest_days(diary, tape.span(), max_days)
    if len(dates) < 2:
        raise UserError(
            "evaluating needs labels on at least two days that have events, one to learn from and one to "
            f"test on, and there {'is only one' if dates else 'are none'}. Add labels, or give --labels"
        )
    kept = _around(dates, map(Reading._make, tape.play()), home)
    labels = without_days(labels, diary.keys() - dates, home.zone)
    names = {label.activity for label in labels}
    days: list[Day] = []
    verdicts: list[tuple[float, bool]] = []
    meanings: dict[str, BuiltIn] = {}
    with progress("Training and testing", len(dates)) as show:
        for fold in range(min(FOLDS, len(dates))):
            held_out = dates[fold::FOLDS]
            unseen = blank_out(kept, [day_bounds(day, home.zone) for day in held_out], home.sensors)
            model = train(unseen, without_days(labels, held_out, home.zone), home)
            recognised = by_day(replay(model, home, kept), home.zone)
            days += [Day(day, diary[day], recognised.get(day, []), fold) for day in held_out]
            verdicts += _verdicts(model, home, kept, [each for day in held_out for each in diary[day]], names)
            meanings |= model.meanings
            show(len(days))
    days.sort()
    scores = score(labels, (each for day in days for each in day.recognised))
    if not scores.labelled:
        raise UserError("no sensor was available at any labelled time, so there is nothing to measure")
    return Evaluation(days, scores, bands(verdicts), meanings)


def _around(dates: list[date], readings: Iterable[Reading], home: Home) -> list[Reading]:
    """The readings of those days and their neighbours, which bounds the work on years of history."""
    near = sorted({day + timedelta(shift) for day in dates for shift in (-1, 0, 1)})
    bounds = [(-inf, -inf), *(day_bounds(day, home.zone) for day in near), (inf, inf)]
    return list(blank_out(readings, [(a[1], b[0]) for a, b in pairwise(bounds)], home.sensors))


def _verdicts(
    model: Model, home: Home, readings: list[Reading], labels: list[Label], names: set[str]
) -> Iterator[tuple[float, bool]]:
    """The live confidence at each labelled minute, and whether the activity shown then was right."""
    beliefs = replay_beliefs(model, home, readings)
    times, posteriors = beliefs.times.tolist(), beliefs.posteriors
    for label in labels:
        for posterior in posteriors[bisect_right(times, label.start) : bisect_right(times, label.end)]:
            shown = as_labelled(beliefs.activities[posterior.argmax()], label.activity, names)
            yield float(posterior.max()), shown == label.activity
