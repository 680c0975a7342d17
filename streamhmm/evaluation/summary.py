"""An evaluation in words that need no statistics, for the terminal and the report alike."""

from typing import NamedTuple

from streamhmm.evaluation.calibration import Band, expected_error
from streamhmm.evaluation.cross_validation import Evaluation
from streamhmm.evaluation.scores import Scores
from streamhmm.home import HOUR, MINUTE

_GRADES = ((0.85, "very good"), (0.7, "good"), (0.5, "fair"), (0.0, "poor"))
_NOTABLE_SHARE = 0.1
_HONEST_WITHIN = 0.05
_TELLING_MINUTES = 60  # labelled; fewer say nothing about confidence


class Row(NamedTuple):
    activity: str
    seconds: float
    found: float
    right: float | None  # None if it was never recognised
    score: float
    grade: str
    taken_for: str | None


class Figure(NamedTuple):
    value: str
    title: str
    meaning: str


def rows(evaluation: Evaluation) -> list[Row]:
    """The activity with the most labelled time comes first."""
    scores = evaluation.scores
    return [
        Row(
            name,
            seconds,
            scores.recall(name),
            scores.precision(name) if name in scores.recognised else None,
            scores.f1(name),
            _grade(evaluation, name),
            _taken_for(scores, name),
        )
        for name, seconds in sorted(scores.labelled.items(), key=lambda item: -item[1])
    ]


def figures(evaluation: Evaluation) -> list[Figure]:
    return [
        Figure(
            percent(evaluation.scores.accuracy),
            "Accuracy",
            "How much of the labelled time it recognised correctly.",
        ),
        Figure(
            f"{evaluation.scores.mean_f1:.2f}",
            "Mean score (F1)",
            "From 0 to 1. A short activity counts as much as a long one.",
        ),
        _calibration(evaluation.calibration),
    ]


def scope(evaluation: Evaluation) -> str:
    days = evaluation.days
    return (
        f"Tested on {duration(sum(evaluation.scores.labelled.values()))} of labels over {len(days)} days, "
        f"{days[0].date} to {days[-1].date}.\nEach day was recognised by a model that had not seen it."
    )


def as_text(evaluation: Evaluation) -> str:
    table = [("Activity", "Labelled", "Found", "Right", "Score", "Verdict", "Often taken for")]
    table += [
        (
            row.activity,
            duration(row.seconds),
            percent(row.found),
            percent(row.right),
            f"{row.score:.2f}",
            row.grade,
            row.taken_for or "",
        )
        for row in rows(evaluation)
    ]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = ["  ".join(map("{:{}{}}".format, cells, "<>>>><<", widths)).rstrip() for cells in table]
    key = [
        "Found: of the time you labelled so, how much it recognised.",
        "Right: of the time it said so, how much you had labelled so. Score joins the two.",
    ]
    totals = [f"{figure.title:18}{figure.value:>6}  {figure.meaning}" for figure in figures(evaluation)]
    return "\n".join([scope(evaluation), "", *lines, "", *key, "", *totals])


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.0%}"


def duration(seconds: float) -> str:
    if seconds >= 2 * HOUR:
        return f"{seconds / HOUR:,.0f} h"
    return f"{seconds / MINUTE:.0f} min" if seconds >= MINUTE else f"{seconds:.0f} s"


def _calibration(bands: list[Band]) -> Figure:
    title = "Calibration error"
    if sum(band.minutes for band in bands) < _TELLING_MINUTES:
        return Figure("-", title, "It takes an hour of labels to tell whether its confidence is honest.")
    error = expected_error(bands)
    excess = sum(band.minutes * (band.confidence - band.right) for band in bands)
    leaning = "and tends to be too sure" if excess > 0 else "and tends to be too modest"
    verdict = "so you can rely on it" if error <= _HONEST_WITHIN else leaning
    meaning = f"Its confidence is off by {100 * error:.1f} points on average, {verdict}."
    return Figure(f"{error:.3f}", title, meaning)


def _grade(evaluation: Evaluation, name: str) -> str:
    if len({day.fold for day in evaluation.days for label in day.labelled if label.activity == name}) < 2:
        return "label more days"  # the model that was tested on it had no example to learn from
    return next(grade for least, grade in _GRADES if evaluation.scores.f1(name) >= least)


def _taken_for(scores: Scores, name: str) -> str | None:
    mistakes = [(seconds, other) for (own, other), seconds in scores.seconds.items() if own == name != other]
    seconds, other = max(mistakes, default=(0, ""))
    return other if seconds >= _NOTABLE_SHARE * scores.labelled[name] else None
