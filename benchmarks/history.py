"""Times reading a simulated home's history in each format, and importing it out of order.

python -m benchmarks.history [--days 400]
"""

import argparse
import csv
import random
from collections import deque
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

from benchmarks.timing import command_cost, cpu_seconds
from streamhmm.history import read_events
from streamhmm.home import Home, Reading, format_time
from streamhmm.simulation import BUSY, simulate

ZONE = ZoneInfo("Europe/Madrid")
SPELLINGS: dict[str, Callable[[float], str]] = {
    "offsets": lambda time: format_time(time, ZONE),
    "no offsets": lambda time: f"{datetime.fromtimestamp(time, ZONE):%Y-%m-%dT%H:%M:%S}",
    "spreadsheet": lambda time: f"{datetime.fromtimestamp(time, ZONE):%d/%m/%Y %H:%M:%S}",
}


def write(path: Path, readings: list[Reading], spell: Callable[[float], str]) -> Path:
    with path.open("w") as file:
        file.write("time,sensor,state\n")
        file.writelines(f"{spell(time)},{sensor},{state}\n" for time, sensor, state in readings)
    return path


def write_download(path: Path, readings: list[Reading]) -> Path:
    with path.open("w") as file:
        file.write("entity_id,state,last_changed\n")
        for time, sensor, state in sorted(readings, key=lambda reading: reading.sensor):
            stamp = (
                datetime.fromtimestamp(time, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
            )
            file.write(f"binary_sensor.{sensor},{state},{stamp}\n")
    return path


def time_reading(title: str, path: Path) -> None:
    with path.open() as file:
        floor = cpu_seconds(lambda: deque(csv.reader(file), 0))
    ours = cpu_seconds(lambda: deque(read_events(path, Home(ZONE)), 0))
    print(f"{'read, ' + title:24}{ours:6.2f} s  {ours / floor:4.1f} times csv.reader alone", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=400)
    readings = simulate(BUSY, days=parser.parse_args().days, seed=0).readings
    print(f"{len(readings):,} events; processor time")
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        files = {name: write(folder / name, readings, spell) for name, spell in SPELLINGS.items()}
        files["Home Assistant"] = write_download(folder / "download", readings)
        random.Random(0).shuffle(readings)
        files["shuffled"] = write(folder / "shuffled", readings, SPELLINGS["offsets"])
        del readings
        for title, path in files.items():
            time_reading(title, path)
        for title in ("Home Assistant", "shuffled"):
            config = folder / f"{title}.toml"
            config.write_text(f'timezone = "{ZONE}"\nstate_dir = "{title}.state"\nclock = "events"')
            seconds, megabytes = command_cost("import", files[title], "--config", config)
            print(f"{'import, ' + title:24}{seconds:6.2f} s  {megabytes:4.0f} MB", flush=True)


if __name__ == "__main__":
    main()
