"""Times `streamhmm retrain`, and takes its peak memory, on ever longer journals of a busy home.

python -m benchmarks.retraining_cost [--days 30 365 3650]
"""

import argparse
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.history import MEASURE
from streamhmm.home import State
from streamhmm.simulation import BUSY, MANSION, Simulation, simulate
from streamhmm.storage.database import open_database
from streamhmm.storage.journal import Entry, Journal
from streamhmm.storage.labels import Labels

LABEL_EVERY = 50  # of the true episodes: about one a day


def measure(simulation: Simulation, folder: Path) -> None:
    lines = ['timezone = "UTC"']
    for name, sensor in simulation.home.sensors.items():
        lines += [f'sensors.{name} = {{ kind = "{sensor.kind}", room = "{sensor.room}" }}']
    (folder / "home.toml").write_text("\n".join(lines))
    with open_database(folder / "state") as database, database.transaction():
        Journal(database, simulation.home).append(
            Entry(time, sensor, state is State.ON, False, time) for time, sensor, state in simulation.stream()
        )
        for label in simulation.labels[::LABEL_EVERY]:
            Labels(database).add(label)
    # Forced, so that both trainings are always timed.
    command = [sys.executable, "-c", MEASURE, sys.executable, "-m", "streamhmm", "retrain", "--force"]
    seconds, megabytes = map(float, subprocess.check_output(command, cwd=folder).split())
    sensors = len(simulation.home.sensors)
    print(f"{sensors:4} sensors {simulation.days:5} days {seconds:6.1f} s {megabytes:5.0f} MB", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--days", type=int, nargs="+", default=[30, 365, 3650])
    for each in [*(simulate(BUSY, days) for days in parser.parse_args().days), simulate(MANSION, 365)]:
        with TemporaryDirectory() as scratch:
            measure(each, Path(scratch))
