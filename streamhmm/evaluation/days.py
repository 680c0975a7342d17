"""Labels and episodes, cut at midnight."""

from collections import defaultdict
from collections.abc import Iterable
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


def without_days(labels: Iterable[Label], days: Iterable[date], zone: ZoneInfo) -> list[Label]:
    """A label that runs from one remaining day into the next stays whole."""
    holes = [Label(*day_bounds(day, zone), UNKNOWN) for day in days]
    return [label for label in painted([*labels, *holes]) if label.activity != UNKNOWN]
