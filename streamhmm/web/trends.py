"""Sleep, night-time bathroom visits, meals and time out, day by day."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from streamhmm.care.diary import hours_of, meals, wakings
from streamhmm.errors import UserError
from streamhmm.home import HOUR, BuiltIn, Label, day_bounds
from streamhmm.web.scene import Json, Scene

MAX_DAYS = 366
_DAYS_AT_ONCE = 30  # a whole year in memory would leave the daemon megabytes larger
_NOON = 12 * HOUR
_LEAST_COVERAGE = 0.9  # a day with more than this missing would look like a change in the person


def _bathroom_visits(spans: Sequence[Label]) -> int:
    return sum(any(span.activity == BuiltIn.TOILETING for span in waking) for waking in wakings(spans))


class _Measure(NamedTuple):
    needs: BuiltIn
    overnight: bool  # from the noon before to the day's own noon
    of: Callable[[Sequence[Label]], float]


_MEASURES = {
    "sleep": _Measure(BuiltIn.SLEEPING, True, lambda spans: hours_of(spans, BuiltIn.SLEEPING)),
    "bathroom": _Measure(BuiltIn.TOILETING, True, _bathroom_visits),
    "wakings": _Measure(BuiltIn.SLEEPING, True, lambda spans: len(wakings(spans))),
    "meals": _Measure(BuiltIn.COOKING, False, lambda spans: len(meals(spans))),
    "out": _Measure(BuiltIn.AWAY, False, lambda spans: hours_of(spans, BuiltIn.AWAY)),
}


def show(scene: Scene, days: str) -> Json:
    if not 1 <= int(days) <= MAX_DAYS:
        raise UserError(f"trends cover 1 to {MAX_DAYS} days")
    dates = [scene.today - timedelta(back) for back in reversed(range(int(days)))]
    witnessed = {scene.status.meanings.get(activity) for activity in scene.status.activities}
    measures = {name: measure for name, measure in _MEASURES.items() if measure.needs in witnessed}
    if "bathroom" in measures:
        measures.pop("wakings", None)  # it stands in where no sensor sees the bathroom

    values: dict[str, list[float | None]] = {name: [] for name in measures}
    for first in range(0, len(dates), _DAYS_AT_ONCE):
        for day, night in _days_and_nights(scene, dates[first : first + _DAYS_AT_ONCE]):
            for name, measure in measures.items():
                part = night if measure.overnight else day
                values[name].append(measure.of(part) if part else None)
    return {"dates": [day.isoformat() for day in dates], "measures": values}


def _days_and_nights(scene: Scene, dates: Sequence[date]) -> Iterator[tuple[list[Label], list[Label]]]:
    """Each span has its activity's meaning in place of its name."""
    bounds = [day_bounds(day, scene.zone) for day in dates]
    spans = [
        Label(start, end, scene.status.meanings.get(activity, ""))
        for start, end, activity in scene.corrected(bounds[0][0] - _NOON, bounds[-1][1])
    ]
    for start, end in bounds:
        yield _cut(spans, start, end, scene.now), _cut(spans, start - _NOON, end - _NOON, scene.now)


def _cut(spans: list[Label], start: float, end: float, now: float) -> list[Label]:
    """The spans within a stretch; none if it is not over or too little of it is known."""
    first = bisect_right(spans, start, key=lambda span: span.end)
    part = spans[first : bisect_left(spans, end, key=lambda span: span.start)]
    if not part or end > now:
        return []
    part[0] = part[0]._replace(start=max(start, part[0].start))
    part[-1] = part[-1]._replace(end=min(end, part[-1].end))
    return part if sum(span.end - span.start for span in part) >= _LEAST_COVERAGE * (end - start) else []
