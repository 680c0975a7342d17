"""Retrains night after night with no labels, and compares the following days' f1 with the day-one model's.

python -m benchmarks.retraining HOME_FOLDER...    each with events.csv, labels.csv and home.toml
python -m benchmarks.retraining --year            simulated homes whose routine shifts
"""

import argparse
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from benchmarks.homes import LabelledHome
from streamhmm.config import Config
from streamhmm.evaluation.scores import Scores
from streamhmm.home import DAY, HOUR, Home, Label, Reading, State, day_bounds, local_date
from streamhmm.home.overlaps import overlaps
from streamhmm.recognition import Model, day_one_model, replay
from streamhmm.retraining.deciding import decide
from streamhmm.simulation import COUPLE, THREE_SENSORS, WORKER, Shift, simulate
from streamhmm.storage.database import open_database
from streamhmm.storage.journal import Entry, Journal
from streamhmm.storage.models import Outcome, model_in_use

LEAST_FOLLOWING_DAYS = 4  # f1 on fewer says more about those days than about the model
MOST_FOLLOWING_DAYS = 28
SHIFT = Shift(day=120, hours=3, over_days=60, retires=True)
# With no labels a model answers in built-in names, so the diary is put into those by the words in its own.
WORDS = {
    "sleeping": ("sleep", "bed"),
    "away": ("away", "leav"),
    "toileting": ("toilet",),
    "showering": ("shower",),
    "grooming": ("groom", "teeth"),
    "relaxing": ("relax", "tv"),
    "cooking": ("cook", "breakfast", "lunch", "dinner", "snack", "drink", "eat"),
}


def in_built_in_names(case: LabelledHome) -> LabelledHome:
    return case._replace(
        labels=[each._replace(activity=built_in_name(each.activity)) for each in case.labels]
    )


def built_in_name(activity: str) -> str:
    return next((name for name, words in WORDS.items() if any(word in activity for word in words)), "idle")


def configure(home: Home) -> Config:
    sensors = {name: {"kind": s.kind, "room": s.room, "pets": s.pets} for name, s in home.sensors.items()}
    return Config.model_validate({"timezone": home.zone.key, "sensors": sensors})


def simulated_years() -> Iterator[LabelledHome]:
    for name, household in {"worker": WORKER, "couple": COUPLE, "three sensors": THREE_SENSORS}.items():
        year = simulate(household, 365, seed=1, shift=SHIFT)
        # Scored only on what its sensors can witness.
        known = day_one_model(year.home).activities
        labels = [
            label if label.activity in known else label._replace(activity="idle") for label in year.labels
        ]
        yield LabelledHome(name, configure(year.home), year.readings, labels)


def nights(case: LabelledHome) -> list[float]:
    zone = case.config.home.zone
    first, last = (local_date(reading.time, zone) for reading in (case.readings[0], case.readings[-1]))
    return [day_bounds(first + timedelta(n + 1), zone)[0] + 3.5 * HOUR for n in range((last - first).days)]


def between(readings: Sequence[Reading], start: float, end: float) -> Sequence[Reading]:
    return readings[bisect_left(readings, (start,)) : bisect_left(readings, (end,))]


def retrained(case: LabelledHome, times: Sequence[float]) -> Iterator[tuple[Outcome, Model]]:
    with TemporaryDirectory() as folder, open_database(Path(folder)) as database:
        for since, night in pairwise([0, *times]):
            with database.transaction():
                Journal(database, case.config.home).append(
                    Entry(
                        time, sensor, None if state is State.UNAVAILABLE else state is State.ON, False, time
                    )
                    for time, sensor, state in between(case.readings, since, night)
                )
            yield decide(case.config, database, night).outcome, model_in_use(database, case.config)[1]


def confusion(case: LabelledHome, model: Model, start: float, end: float) -> Counter[tuple[str, str]]:
    """An answer that the labels have no name for counts as idle."""
    names = {label.activity for label in case.labels}
    labels = [Label(max(a, start), min(b, end), name) for a, b, name in case.labels if b > start and a < end]
    readings = between(case.readings, start - 2 * DAY, end + DAY)
    seconds: Counter[tuple[str, str]] = Counter()
    for label, answer in overlaps(labels, replay(model, case.config.home, readings)):
        seconds[label.activity, answer if answer in names else "idle"] += label.end - label.start
    return seconds


def report(case: LabelledHome, every: int) -> None:
    times, end = nights(case)[::every], case.readings[-1].time
    day_one = day_one_model(case.config.home)
    lived: Counter[tuple[str, str]] = Counter()
    unchanged: Counter[tuple[str, str]] = Counter()  # in the same stretches: each replay starts cold
    gains, adopted = [], 0
    for (outcome, model), night, following in zip(
        retrained(case, times), times, [*times[1:], end], strict=True
    ):
        adopted += outcome is Outcome.ADOPTED
        lived += confusion(case, model, night, following)
        unchanged += confusion(case, day_one, night, following)
        if adopted and end - night >= LEAST_FOLLOWING_DAYS * DAY:
            ahead = night + MOST_FOLLOWING_DAYS * DAY
            new, old = (Scores(confusion(case, each, night, ahead)).mean_f1 for each in (model, day_one))
            gains.append(new - old)
    before, after = Scores(unchanged).mean_f1, Scores(lived).mean_f1
    gained = (
        f"{fmean(gains):+10.3f} {min(gains):+6.3f} {gains[-1]:+6.3f}" if gains else "  none adopted in time"
    )
    print(f"{case.name:14} {adopted:3}/{len(times):<4} {before:8.3f} {after:9.3f} {gained}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("homes", nargs="*", type=Path)
    parser.add_argument("--year", action="store_true")
    parser.add_argument("--every", type=int, default=1, help="days between retrainings")
    options = parser.parse_args()
    print(f"{'':14} {'adopted':8} {'day one':>8} {'as lived':>9} {'gain: mean':>10} {'worst':>6} {'last':>6}")
    for each in [
        *map(in_built_in_names, map(LabelledHome.load, options.homes)),
        *(simulated_years() if options.year else ()),
    ]:
        report(each, options.every)
