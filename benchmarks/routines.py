"""Kinds of day: which start serves Baum-Welch best, what is learned, and which days are called unusual.

python -m benchmarks.routines HOME_FOLDER...
"""

import sys
import time
from collections import Counter
from pathlib import Path

import numpy as np

from benchmarks.held_out import Trial
from streamhmm.hmm import genetic_search
from streamhmm.home import DAY, HOUR, Episode, day_bounds
from streamhmm.routines.days import hourly
from streamhmm.routines.kinds import refined, sequences, timetable
from streamhmm.routines.library import MIN_DAYS_TO_JUDGE, learn_routines
from streamhmm.routines.timeline import MISSING

FOLDS = 5
MOVED_HOURS = 4
STARTS = {
    "hourly counts": timetable,
    "genetic search": lambda days: (
        genetic_search(timetable(days).randomised(0), sequences(days), seed=0).model
    ),
    "10 random restarts": lambda days: max(
        (refined(timetable(days).randomised(seed), days) for seed in range(10)),
        key=lambda model: model.log_likelihood(sequences(days)),
    ),
    "counts, then genetic search": lambda days: (
        genetic_search(timetable(days), sequences(days), seed=0).model
    ),
}


def compare_starts(days):
    """Likelihood; and by how much it falls when a day is moved round the clock, as an unusual one is."""
    for name, start in STARTS.items():
        began, likelihood, when_moved = time.process_time(), 0.0, 0.0
        for fold in range(FOLDS):
            held = np.arange(len(days)) % FOLDS == fold
            model = refined(start(days[~held]), days[~held])
            likelihood += model.log_likelihood(sequences(days[held])) / len(days)
            when_moved += model.log_likelihood(sequences(np.roll(days[held], MOVED_HOURS, axis=1))) / len(
                days
            )
        milliseconds = 1000 * (time.process_time() - began) / FOLDS
        print(
            f"  from {name}: {likelihood:.1f} nats a held-out day, "
            f"{likelihood - when_moved:.1f} fewer when moved, {milliseconds:.0f} ms a fit"
        )


def count_unusual(trial, episodes):
    """Each day as it was lived, and as if spent in bed, against the days before it."""
    zone, counts = trial.home.zone, Counter()
    for day in trial.days:
        midnight, _ = day_bounds(day, zone)
        routines = learn_routines(episodes, {}, zone, midnight)
        if routines and len(routines.past_surprises) >= MIN_DAYS_TO_JUDGE:
            reviews = np.arange(midnight + HOUR / 2, midnight + DAY, HOUR)
            counts["days judged"] += 1
            for name, lived in {
                "unusual": episodes,
                "unusual in bed": [Episode(midnight, None, "sleeping")],
            }.items():
                counts[name] += any(routines.today(lived, {}, zone, now).unusual for now in reviews)
    print(f"  {dict(counts)}")


def main(folders):
    for folder in folders:
        trial = Trial(folder, trained=False)
        episodes = [episode for _, turn in trial.turns() for episode in turn.episodes if episode.end]
        zone, end = trial.home.zone, episodes[-1].end
        print(f"{trial.name}: {learn_routines(episodes, {}, zone, end).names}")
        days = hourly(episodes, {}, trial.days, zone, end)
        compare_starts(days[(days != MISSING).any(axis=1)])
        count_unusual(trial, episodes)


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
