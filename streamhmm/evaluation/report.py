"""An evaluation as one HTML file that needs nothing else."""

from collections.abc import Iterator
from datetime import datetime
from importlib.resources import files
from itertools import count
from zoneinfo import ZoneInfo

from jinja2 import Environment, PackageLoader, StrictUndefined

from streamhmm.evaluation import summary
from streamhmm.evaluation.cross_validation import Day, Evaluation
from streamhmm.evaluation.scores import score
from streamhmm.home import UNKNOWN, day_bounds

_OWN_TONES = 5  # in the page's colours, for activities that are not built in


def render_report(evaluation: Evaluation, zone: ZoneInfo) -> str:
    templates = Environment(
        loader=PackageLoader("streamhmm.evaluation"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {
        "percent": summary.percent,
        "duration": summary.duration,
        "name": lambda name: name[:1].upper() + name[1:].replace("_", " "),
        "clock": lambda time: f"{datetime.fromtimestamp(time, zone):%H:%M}",
    }
    rows = summary.rows(evaluation)
    scored = list(dict.fromkeys([*(row.activity for row in rows), *evaluation.scores.recognised]))
    drawn = [
        *scored,
        *(each.activity for day in evaluation.days for each in (*day.labelled, *day.recognised)),
    ]
    return templates.get_template("report.html").render(
        colours=files("streamhmm").joinpath("web/static/styles/colours.css").read_text(encoding="utf-8"),
        scope=summary.scope(evaluation),
        figures=summary.figures(evaluation),
        rows=rows,
        columns=scored,
        seconds=evaluation.scores.seconds,
        bands=evaluation.calibration,
        days=[(day, _agreement(day, evaluation)) for day in evaluation.days],
        place=lambda day, time: _place(day, time, zone),
        tones=dict(_tones(list(dict.fromkeys(drawn)), evaluation)),
    )


def _agreement(day: Day, evaluation: Evaluation) -> float | None:
    scores = score(day.labelled, day.recognised, set(evaluation.scores.labelled))
    return scores.accuracy if scores.labelled else None


def _place(day: Day, time: float, zone: ZoneInfo) -> float:
    """In percent of the day, which may have 23 or 25 hours."""
    start, end = day_bounds(day.date, zone)
    return round(100 * (time - start) / (end - start), 2)


def _tones(names: list[str], evaluation: Evaluation) -> Iterator[tuple[str, str]]:
    """A class for each activity: the colour of its meaning, unless another activity has taken that."""
    taken = set()
    spares = (f"is-own-{n % _OWN_TONES}{' striped' * (n // _OWN_TONES % 2)}" for n in count())
    for name in names:
        meaning = UNKNOWN if name == UNKNOWN else evaluation.meanings.get(name)
        yield name, f"is-{meaning}" if meaning and meaning not in taken else next(spares)
        taken.add(meaning)
