"""Reads a file of events."""

import csv
from collections.abc import Iterator
from operator import attrgetter
from pathlib import Path

from streamhmm.history.options import DEFAULTS, ReadOptions
from streamhmm.home import Home, Reading, State, parse_time


def read_events(path: Path, home: Home, options: ReadOptions = DEFAULTS) -> Iterator[Reading]:
    """The file's readings in time order, under the sensors' current names."""
    names = home.current_names
    with path.open(encoding=options.encoding, newline="") as stream:
        readings = [
            Reading(parse_time(r["time"], home.zone), names.get(r["sensor"], r["sensor"]), State(r["state"]))
            for r in csv.DictReader(stream)
        ]
    return iter(sorted(readings, key=attrgetter("time")))
