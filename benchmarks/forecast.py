"""Brier scores of the forecast and of two simple rules, each day learning only from earlier ones.

python -m benchmarks.forecast HOME_FOLDER...
"""

import sys
from collections import defaultdict
from datetime import datetime
from pathlib import Path

import numpy as np

from benchmarks.held_out import Trial
from streamhmm.home import MINUTE, day_bounds
from streamhmm.routines import learn_habits
from streamhmm.routines.timeline import MISSING, Timeline

FIRST_DAY = 7
EVERY = 5 * MINUTE


def play(trial):
    """The settled episodes; and each day's beliefs, with the forecasts that the daemon would have made."""
    episodes, forecasts, forecasters, latest = {}, defaultdict(list), {}, None
    for day, (_, settled, belief) in trial.turns():
        for latest in settled:
            episodes[latest.start] = latest
        if trial.days.index(day) < FIRST_DAY or belief.time % EVERY:
            continue
        if day not in forecasters:
            model, past = trial.model(day), list(episodes.values())
            learned = learn_habits(past, model.activities, model.meanings, trial.home.zone, belief.time)
            forecasters[day] = learned.forecaster
        if forecast := forecasters[day].forecast(belief, latest, trial.home.zone):
            forecasts[day].append((belief, forecast))
    return list(episodes.values()), forecasts


def brier_scores(trial, forecasts, truth, minutes):
    """Of the forecast, of the present posterior, and of the truth's shares for that hour on earlier days."""
    names = sorted({*trial.model(trial.days[0]).activities, *(episode.activity for episode in trial.diary)})
    timeline = Timeline(
        truth, {name: code for code, name in enumerate(names)}, truth[-1].end or truth[-1].start
    )

    def hours(times):
        return np.array([datetime.fromtimestamp(time, trial.home.zone).hour for time in times])

    def table(distributions):
        return np.array([[chances.get(name, 0) for name in names] for chances in distributions])

    errors = []
    for day, made in forecasts.items():
        past = np.arange(truth[0].start, day_bounds(day, trial.home.zone)[0], MINUTE)
        counts = np.zeros((24, len(names) + 1))  # the last column takes what is MISSING
        np.add.at(counts, (hours(past), timeline.codes_at(past)), 1)
        usual = counts[:, :-1] / counts[:, :-1].sum(axis=1, keepdims=True)
        later = np.array([belief.time for belief, _ in made]) + minutes * MINUTE
        guesses = [
            table(getattr(forecast, f"in_{minutes}_minutes") for _, forecast in made),
            table(belief.posterior for belief, _ in made),
            usual[hours(later)],
        ]
        outcomes = timeline.codes_at(later)
        errors.append(((guesses - np.eye(len(names))[outcomes]) ** 2).sum(axis=2)[:, outcomes != MISSING])
    return np.hstack(errors).mean(axis=1)


def main(folders):
    print("model    home         truth     minutes  forecast  no change  usual")
    for trained in (False, True):
        for folder in folders:
            trial = Trial(folder, trained=trained)
            episodes, forecasts = play(trial)
            for source, truth in {"diary": trial.diary, "episodes": episodes}.items():
                for minutes in (15, 60):
                    ours, unchanged, usual = brier_scores(trial, forecasts, truth, minutes)
                    print(
                        f"{'trained' if trained else 'day one':9}{trial.name:13}{source:10}{minutes:7}"
                        f"{ours:10.3f}{unchanged:11.3f}{usual:7.3f}"
                        f"{'' if ours < min(unchanged, usual) else '  beaten'}"
                    )


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
