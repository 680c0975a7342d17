"""Onset delay and false switches of Home Assistant's binary sensors.

python -m benchmarks.steady_sensors HOME_FOLDER...
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks.held_out import Trial
from streamhmm.home import DAY, MINUTE
from streamhmm.homeassistant.steady import SteadySensors

TOLERANCE = 5 * MINUTE  # diaries are kept by hand
TICK_SECONDS = 1


def switchings(trial):
    """For each activity, the times at which its sensor went on, off, on and so forth."""
    steady, times, adopted, last = SteadySensors(), defaultdict(list), None, None

    def follow(readings, belief):
        for activity in steady.follow(trial.home, readings, belief):
            times[activity].append(belief.time)

    for day, turn in trial.turns():
        # The daemon's quiet turns, which matter only while a switch is in doubt.
        while last and last.time + TICK_SECONDS < turn.belief.time:
            in_doubt = any(switch.doubted_since for switch in steady.switches.values())
            last = last._replace(
                time=last.time + TICK_SECONDS if in_doubt else turn.belief.time - TICK_SECONDS
            )
            follow([], last)
        if day != adopted:
            adopted, model = day, trial.model(day)
            steady.adopt(model.activities, model.meanings)
        follow(turn.readings, last := turn.belief)
    return times


def score(trial, activity, times):
    """Episodes in the diary, the share caught, the median delay, and false and all switches a day."""
    first, last = trial.diary[0].start, trial.diary[-1].end
    starts, ends, names = np.array([episode[:3] for episode in trial.diary], dtype=object).T
    is_it = names == activity
    false = 0
    for number, time in enumerate(times):
        nearby = is_it[(starts <= time + TOLERANCE) & (ends >= time - TOLERANCE)]
        false += nearby.size and not (nearby == (number % 2 == 0)).any()
    ons, offs = np.array(times[::2]), np.array([*times[1::2], np.inf][: len(times[::2])])
    delays = []
    for start, end in zip(starts[is_it], ends[is_it], strict=True):
        overlapping = ons[(ons < end) & (offs > start)]
        delays += [max(0, on - start) for on in overlapping[:1]]
    days = (last - first) / DAY
    delay = np.median(delays) if delays else np.nan
    return is_it.sum(), len(delays) / max(is_it.sum(), 1), delay, false / days, len(times) / days


def main(folders):
    print("model    home         activity        episodes  caught  delay (s)  false/day  switches/day")
    for trained in (False, True):
        for folder in folders:
            trial = Trial(folder, trained=trained)
            times = switchings(trial)
            for activity in trial.model(trial.days[0]).activities:
                episodes, caught, delay, false, switches = score(trial, activity, times[activity])
                print(
                    f"{'trained' if trained else 'day one':9}{trial.name:13}{activity:16}{episodes:8}"
                    f"{caught:8.0%}{delay:11.0f}{false:11.2f}{switches:14.1f}"
                )


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
