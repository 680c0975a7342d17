"""One day in detail, and a month at a glance."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta

from streamhmm.errors import UserError
from streamhmm.home import HOUR, Label, day_bounds, local_date
from streamhmm.storage.episodes import Episodes
from streamhmm.storage.journal import Journal
from streamhmm.storage.labels import Labels
from streamhmm.web.lanes import trace_lanes
from streamhmm.web.scene import Json, Scene

_MONTH_DAYS = 30
_GLANCE_MINUTES = 3  # a pixel or two; it bounds a month's size however restless the home


def show_day(scene: Scene, day: str) -> Json:
    start, end = day_bounds(_read_date(day), scene.zone)
    labels = Labels(scene.database).between(start, end)
    episodes = list(Episodes(scene.database).between(start, end)) if start < scene.now else []
    readings = Journal(scene.database, scene.config.home).window(start, end)
    lanes = trace_lanes(scene.config.sensors, readings, start, min(end, scene.now))
    return {
        "hours": [scene.stamp(hour) for hour in (*range(int(start), int(end), HOUR), end)],
        "first_day": _first_day(scene),
        "episodes": scene.describe(episodes, labels),
        "labels": [scene.stretch(label) for label in labels],
        "totals": _totals(scene.corrected(start, end)),
        "sensors": [
            {"name": name, "events": lane.events, "on": lane.on, "unavailable": lane.unavailable}
            for name, lane in lanes.items()
        ],
    }


def show_month(scene: Scene, last_day: str) -> Json:
    """Not the calendar's month, which on its first days would show next to nothing."""
    last = _read_date(last_day)
    days = [glance(scene, last - timedelta(back)) for back in reversed(range(_MONTH_DAYS))]
    return {"first_day": _first_day(scene), "days": days}


def glance(scene: Scene, day: date) -> Json:
    """A day as [from, to, activity] in minutes by the wall clock, so that days line up when clocks change."""
    midnight = datetime.combine(day, time.min, scene.zone)
    grain = timedelta(minutes=_GLANCE_MINUTES)

    def minutes(edge: float) -> int:
        # Two times in one zone are subtracted as the wall clock shows them.
        return round((datetime.fromtimestamp(edge, scene.zone) - midnight) / grain) * _GLANCE_MINUTES

    runs: list[list[int | str]] = []
    for start, end, activity in scene.corrected(*day_bounds(day, scene.zone)):
        first, last = minutes(start), minutes(end)
        if last > first and runs and runs[-1][1:] == [first, activity]:
            runs[-1][1] = last
        elif last > first:
            runs.append([first, last, activity])
    return {"date": day.isoformat(), "runs": runs}


def _totals(spans: Iterable[Label]) -> list[tuple[str, int]]:
    seconds: dict[str, float] = {}
    for start, end, activity in spans:
        seconds[activity] = seconds.get(activity, 0) + end - start
    return sorted(((name, round(total)) for name, total in seconds.items()), key=lambda pair: -pair[1])


def _first_day(scene: Scene) -> str:
    span = Journal(scene.database, scene.config.home).span()
    return local_date(span[0] if span else scene.now, scene.zone).isoformat()


def _read_date(text: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise UserError(f"{text!r} is not a date") from None
    if not 1970 <= day.year < 9999:
        raise UserError(f"there is no history for {day.year}")
    return day
