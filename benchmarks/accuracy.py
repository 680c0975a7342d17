"""Scores recognition by the minute, with all labels, a few and none.

python -m benchmarks.accuracy HOME_FOLDER...    each with events.csv, labels.csv and home.toml
python -m benchmarks.accuracy                   simulated households and faulty sensors
"""

import argparse
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import numpy as np

from benchmarks.homes import LabelledHome
from benchmarks.retraining import in_built_in_names
from streamhmm import simulation
from streamhmm.evaluation.scores import score
from streamhmm.home import DAY, MINUTE, Home, Kind, Label, Reading
from streamhmm.learning import blank_out, train
from streamhmm.learning.diary import Diary
from streamhmm.recognition import Model, day_one_model, replay, replay_beliefs, replay_live
from streamhmm.simulation import Fault, Flaw, simulate

FOLDS, FEW, SIMULATED_DAYS = 5, 3, 28
COLUMNS = ("f1", "accuracy", "episode f1", "live f1", "calibration")


class Exam:
    """The whole minutes of a diary. An answer that it has no name for counts as idle."""

    def __init__(self, home: Home, readings: Sequence[Reading], labels: Sequence[Label]) -> None:
        self.home, self.readings = home, readings
        self.names = sorted({label.activity for label in labels} | {"idle"})
        self.minutes = np.arange(labels[0].start // MINUTE, labels[-1].end // MINUTE) * MINUTE
        self.truth, self.live_truth = self.main(labels), self.at_end(labels)

    def main(self, entries: Iterable[Label]) -> np.ndarray:
        seconds = self._diary(entries).at(self.minutes[:, None] + np.arange(MINUTE) + 0.5)
        return np.argmax([(seconds == each).sum(axis=1) for each in range(-1, len(self.names))], axis=0) - 1

    def at_end(self, entries: Iterable[Label]) -> np.ndarray:
        return self._diary(entries).at(self.minutes + MINUTE)

    def answers(self, model: Model) -> np.ndarray:
        """For each minute: the episode, the live answer, the likeliest belief and its probability."""
        arguments = model, self.home, self.readings
        beliefs = replay_beliefs(*arguments)
        merged = np.eye(len(self.names))[[self.names.index(self._named(name)) for name in model.activities]]
        rows = np.searchsorted(beliefs.times, self.minutes + MINUTE).clip(max=len(beliefs.times) - 1)
        shares = beliefs.posteriors[rows] @ merged
        final, live = self.main(replay(*arguments)), self.at_end(replay_live(*arguments))
        return np.array([final, live, shares.argmax(axis=1), shares.max(axis=1)])

    def marks(self, answers: np.ndarray, shown: Sequence[Label] = ()) -> list[float]:
        scored = (self.truth >= 0) & (self.live_truth >= 0) & (self.main(shown) < 0)
        final, live, believed, confidence = answers[:, scored]
        truth, live_truth = self.truth[scored], self.live_truth[scored]
        excess = np.bincount(
            np.minimum(10 * confidence, 9).astype(int), confidence - (believed == live_truth)
        )
        episodes = episode_f1(truth, final, self.names.index("idle"))
        return [
            f1(truth, final),
            np.mean(truth == final),
            episodes,
            f1(live_truth, live),
            abs(excess).sum() / len(truth),
        ]

    def _named(self, activity: str) -> str:
        return activity if activity in self.names else "idle"

    def _diary(self, entries: Iterable[Label]) -> Diary:
        return Diary([Label(e.start, e.end, self._named(e.activity)) for e in entries], self.names)


def f1(truth: np.ndarray, guess: np.ndarray) -> float:
    pairs = [(truth == each, guess == each) for each in np.unique(truth)]
    return np.mean([2 * (real & found).sum() / (real.sum() + found.sum()) for real, found in pairs])


def episode_f1(truth: np.ndarray, guess: np.ndarray, idle: int) -> float:
    def episodes(values: np.ndarray) -> list[tuple[int, set[int]]]:
        return [(each, set(run)) for each, run in groupby(range(len(values)), values.item) if each != idle]

    real, found, matched = episodes(truth), episodes(guess), set()
    for activity, minutes in found:
        shared = [len(minutes & other) if name == activity else 0 for name, other in real]
        overlaps = [n / (len(minutes) + len(other) - n) for n, (_, other) in zip(shared, real, strict=True)]
        if max(overlaps) >= 0.1:
            matched.add(np.argmax(overlaps))
    return 2 * len(matched) / (len(real) + len(found))


def cross_validated(home: Home, readings: Sequence[Reading], labels: Sequence[Label]) -> list[float]:
    exam = Exam(home, readings, labels)
    days, answers = exam.minutes // DAY, np.zeros((4, len(exam.minutes)))
    for fold in range(FOLDS):
        tested = days % FOLDS == fold
        blanks = [(day * DAY, (day + 1) * DAY) for day in np.unique(days[tested]).tolist()]
        model = train(blank_out(readings, blanks, home.sensors), labels, home)
        answers[:, tested] = exam.answers(model)[:, tested]
    return exam.marks(answers)


def mark_home(folder: Path) -> dict[str, list[float]]:
    case = LabelledHome.load(folder)
    _, config, readings, labels = in_built_in_names(case)
    home = config.home
    exam, lasting = Exam(home, readings, labels), [each for each in labels if each.end - each.start >= MINUTE]
    few = sorted(each for name in exam.names for each in [e for e in lasting if e.activity == name][:FEW])
    marks = {
        "all labels": cross_validated(home, readings, case.labels),
        "few labels": exam.marks(exam.answers(train(readings, few, home)), few),
        "no labels": exam.marks(exam.answers(train(readings, [], home)), few),
        "day one": exam.marks(exam.answers(day_one_model(home)), few),
    }
    kinds = (Kind.ENTRANCE, Kind.BED, Kind.FRIDGE)
    small = replace(home, sensors={name: each for name, each in home.sensors.items() if each.kind in kinds})
    first = day_one_model(small)
    exam = Exam(
        small,
        readings,
        [e if e.activity in first.activities else e._replace(activity="idle") for e in labels],
    )
    marks["three kinds, no labels"] = exam.marks(exam.answers(train(readings, [], small)))
    marks["three kinds, day one"] = exam.marks(exam.answers(first))
    return marks


def report_homes(folders: Sequence[Path]) -> None:
    homes = {folder.name: mark_home(folder) for folder in folders}
    print(f"{'':40}", *(f"{column:>11}" for column in COLUMNS))
    for trial in homes[folders[0].name]:
        rows = {name: marks[trial] for name, marks in homes.items()}
        for name, row in {**rows, "mean": np.mean(list(rows.values()), axis=0)}.items():
            print(f"{trial:24}{name:16}", *(f"{mark:11.3f}" for mark in row))


def report_simulations() -> None:
    def report(name: str, household: simulation.Household, *faults: Fault) -> None:
        world = simulate(household, SIMULATED_DAYS, seed=7, faults=faults)
        first = day_one_model(world.home)
        truth = [e if e.activity in first.activities else e._replace(activity="idle") for e in world.labels]
        print(f"{name:24}", end="")
        for model in [first] if faults else [first, train(world.readings, [], world.home)]:
            scores = score(truth, replay(model, world.home, world.readings))
            false = [scores.recognised.get(a, 0) * (1 - scores.precision(a)) for a in ("away", "sleeping")]
            print(
                f"{scores.mean_f1:8.2f}",
                *(f"{each / MINUTE / SIMULATED_DAYS:5.0f}" for each in false),
                end="",
            )
        print(flush=True)

    print("f1, then minutes a day of false away and false sleeping; on day one, then trained with no labels")
    for name in ("THREE_SENSORS", "FLAT", "BUSY", "COUPLE", "COUPLE_WITH_PHONES"):
        report(name.lower(), getattr(simulation, name))
    for sensor in ("bed", "fridge", "front_door"):
        for flaw in (Flaw.CHATTERS, Flaw.STUCK, Flaw.BACKWARDS):
            report(f"flat, {sensor} {flaw}", simulation.FLAT, Fault(sensor, flaw))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="*", type=Path)
    if folders := parser.parse_args().folders:
        report_homes(folders)
    else:
        report_simulations()
