"""Labels and episodes, cut at midnight."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from zoneinfo import ZoneInfo

from streamhmm.home import UNKNOWN, Episode, Label, day_bounds, local_date
from streamhmm.home.overlaps import painted


def by_day(stretches: Iterable[Label | Episode], zone: ZoneInfo) -> dict[date, list[Label]]:
    days: dict[date, list[Label]] = defaultdict(list)
    for stretch in stretches:
        start = stretch.start
        while stretch.end is not None and start < stretch.end:
            day = local_date(start, zone)
            end = min(stretch.end, day_bounds(day, zone)[1])
            days[day].append(Label(start, end, stretch.activity))
            start = end
    return dict(days)


def latest_days(diary: Mapping[date, list[Label]], span: tuple[float, float] | None, most: int) -> list[date]:
    """Of those whose labels reach into the span of the events, if there are any events."""
    if span is None:
        return []
    first, last = span
    return [day for day, labels in diary.items() if labels[0].start < last and labels[-1].end > first][-most:]


def without_days(labels: Iterable[Label], days: Iterable[date], zone: ZoneInfo) -> list[Label]:
    """A label that runs from one remaining day into the next stays whole."""
    holes = [Label(*day_bounds(day, zone), UNKNOWN) for day in days]
    return [label for label in painted([*labels, *holes]) if label.activity != UNKNOWN]
