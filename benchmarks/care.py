"""False care alerts, and how soon a collapse is noticed, on folders of labelled homes.

python -m benchmarks.care HOME... [--trained] [--extra-sensor] [--outages]

A collapse is tried every ten minutes while the diary says at home and awake: all events stop there.
"""

import argparse
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from math import inf
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

from benchmarks.homes import LabelledHome
from streamhmm.care import AlertKind, Carer, Memory, replay_alerts
from streamhmm.config import Config
from streamhmm.home import DAY, HOUR, MINUTE, Kind, Reading, State
from streamhmm.learning import train
from streamhmm.recognition import Model, day_one_model

EVERY = 10 * MINUTE
HORIZON = 2 * DAY
TARGET = 4 * HOUR
FULL_REPLAYS = 3  # trials of each home that are played again from the start, as a check on the short cut
TRAINING_DAYS = 7
NOT_AT_HOME_AND_AWAKE = re.compile("away|leav|sleep|bed")
THREE_KINDS = (Kind.ENTRANCE, Kind.BED, Kind.FRIDGE)


class Trial(NamedTuple):
    time: float
    hour: float
    after_door: bool
    delay: float


GROUPS: dict[str, Callable[[Trial], bool]] = {
    "09-19": lambda trial: 9 <= trial.hour < 19,
    "19-23": lambda trial: 19 <= trial.hour < 23,
    "23-09": lambda trial: not 9 <= trial.hour < 23,
    "after the door": lambda trial: trial.after_door,
}


class Case(LabelledHome):
    @property
    def weeks(self) -> float:
        return (self.readings[-1].time - self.readings[0].time) / (7 * DAY)

    def three_sensors(self) -> list[str]:
        """The busiest door, bed and fridge, of those that the home has."""
        busiest = [name for name, _ in Counter(each.sensor for each in self.readings).most_common()]
        by_kind = {self.config.sensors[name].kind: name for name in reversed(busiest)}
        return [by_kind[kind] for kind in THREE_KINDS if kind in by_kind]

    def only(self, names: list[str]) -> "Case":
        config = Config(timezone=self.config.timezone, sensors={n: self.config.sensors[n] for n in names})
        return self._replace(config=config, readings=[each for each in self.readings if each.sensor in names])

    def model(self, trained: bool) -> Model:
        if not trained:
            return day_one_model(self.config.home)
        end = self.readings[0].time + TRAINING_DAYS * DAY
        readings = [each for each in self.readings if each.time < end]
        return train(readings, [each for each in self.labels if each.end <= end], self.config.home)


def trials(case: Case) -> Iterator[Trial]:
    """Each goes on from a copy of the carer's memory, which spares replaying all the days before it."""
    home, settings, times = case.config.home, case.config.alerts, [each.time for each in case.readings]
    carer, done = Carer(home, settings, lambda now: None, Memory()), 0
    inactive = False
    for label in case.labels:
        if NOT_AT_HOME_AND_AWAKE.search(label.activity):
            continue
        start, end = max(label.start, times[0]), min(label.end, times[-1])
        for time in range(int(start // EVERY + 1) * EVERY, int(end), EVERY):
            stop = bisect_right(times, time)
            for alert in carer.observe(case.readings[done:stop], [], {}, time):
                inactive = alert.cleared is None if alert.kind is AlertKind.INACTIVITY else inactive
            done = stop
            future = Carer(home, settings, lambda now: None, Memory.from_bytes(carer.memory.to_bytes()))
            # A false alert that is already standing earns no credit.
            delay = inf if inactive else first_inactivity(future.observe([], [], {}, time + HORIZON), time)
            after_door = home.sensors[case.readings[stop - 1].sensor].kind is Kind.ENTRANCE
            yield Trial(time, carer.facts.clock.of_day(time) / HOUR, after_door, delay)


def first_inactivity(alerts, since: float) -> float:
    raised = (each.time for each in alerts if each.kind is AlertKind.INACTIVITY and each.time > since)
    return next(raised, inf) - since


def check_short_cut(case: Case, model: Model, tried: list[Trial]) -> None:
    for trial in tried[len(tried) // (2 * FULL_REPLAYS) :: len(tried) // FULL_REPLAYS]:
        past = [each for each in case.readings if each.time <= trial.time]
        alerts = replay_alerts(model, case.config, [*past, past[-1]._replace(time=trial.time + HORIZON)])
        assert first_inactivity(alerts, trial.time) == trial.delay, (case.name, trial)


def describe(tried: list[Trial]) -> str:
    if not tried:
        return "no trials"
    flagged = fmean(trial.delay <= TARGET for trial in tried)
    return f"{flagged:.0%}, {median(trial.delay for trial in tried) / HOUR:.1f} h ({len(tried)})"


def weekly(case: Case, model: Model) -> tuple[list[float], Counter[str]]:
    kinds = [alert.kind for alert in replay_alerts(model, case.config, case.readings)]
    person = sum(kind.about_person for kind in kinds)
    counts = kinds.count(AlertKind.INACTIVITY), person, len(kinds) - person
    return [count / case.weeks for count in counts], Counter(map(str, kinds))


def row(*cells: object) -> None:
    print("|", " | ".join(f"{c:.2f}" if isinstance(c, float) else str(c) for c in cells), "|", flush=True)


def report(title: str, cases: list[Case], trained: bool) -> None:
    print(f"\n{title}: alerts a week; collapses flagged within 4 h, median delay (trials)\n")
    row("Home", "Inactivity", "All about the person", "Equipment", *GROUPS)
    rates, kinds = [], Counter[str]()
    for case in cases:
        model, tried = case.model(trained), list(trials(case))
        check_short_cut(case, model, tried)
        rate, counts = weekly(case, model)
        rates.append(rate)
        kinds += counts
        row(case.name, *rate, *(describe([*filter(chosen, tried)]) for chosen in GROUPS.values()))
    row("Mean", *map(fmean, zip(*rates, strict=True)), *[""] * len(GROUPS))
    print("\nIn all:", ", ".join(f"{count} {kind}" for kind, count in kinds.most_common()))


def report_extra_sensor(cases: list[Case]) -> None:
    print("\nThe best fourth sensors, by median delay from 09:00 to 19:00\n")
    row("Home", "Sensor", "Kind", "Room", "Inactivity alerts a week", "09-19")
    for case in cases:
        three, results = case.three_sensors(), []
        for name, sensor in case.config.sensors.items():
            if name not in three:
                cut = case.only([*three, name])
                tried = [*filter(GROUPS["09-19"], trials(cut))]
                results.append((median(trial.delay for trial in tried), name, sensor, cut, tried))
        for _, name, sensor, cut, tried in sorted(results, key=lambda result: result[:2])[:3]:
            row(
                case.name,
                name,
                sensor.kind,
                sensor.room,
                weekly(cut, cut.model(False))[0][0],
                describe(tried),
            )


def report_outages(cases: list[Case]) -> None:
    print("\nEach sensor, each room and the whole home lost for the middle third of the time\n")
    row("Home", "Outages", "Told as outages", "With an alert about the person that was not there before")
    for case in cases:
        sensors, model = case.config.sensors, case.model(False)
        first, last = case.readings[0].time, case.readings[-1].time
        start, end = first + (last - first) / 3, last - (last - first) / 3
        rooms = {tuple(name for name in sensors if sensors[name].room == s.room) for s in sensors.values()}
        losses = sorted({tuple(sensors), *rooms, *((name,) for name in sensors)})
        usual = list(replay_alerts(model, case.config, case.readings))
        told, blamed = 0, []
        for lost in losses:
            readings = [
                each for each in case.readings if not (each.sensor in lost and start <= each.time < end)
            ]
            readings += [Reading(start, name, State.UNAVAILABLE) for name in lost]
            readings.sort(key=lambda reading: reading.time)
            alerts = [
                each for each in replay_alerts(model, case.config, readings) if start <= each.time < end
            ]
            told += any(each.kind is AlertKind.OUTAGE for each in alerts)
            blamed += [
                f"{'+'.join(lost)}: {each.kind}"
                for each in alerts
                if each.kind.about_person
                and not any(old.kind is each.kind and abs(old.time - each.time) < DAY for old in usual)
            ]
        row(case.name, len(losses), told, ", ".join(blamed) or "none")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("homes", nargs="+", type=Path, help="with home.toml, events.csv and labels.csv")
    parser.add_argument("--trained", action="store_true", help="use a model trained on each first week")
    parser.add_argument("--extra-sensor", action="store_true", help="also try each sensor as the fourth")
    parser.add_argument("--outages", action="store_true", help="also take sensors away for days")
    arguments = parser.parse_args()
    cases = [Case.load(folder) for folder in arguments.homes]
    report("All sensors", cases, arguments.trained)
    report("Door, bed and fridge", [case.only(case.three_sensors()) for case in cases], arguments.trained)
    if arguments.extra_sensor:
        report_extra_sensor(cases)
    if arguments.outages:
        report_outages(cases)


if __name__ == "__main__":
    main()
