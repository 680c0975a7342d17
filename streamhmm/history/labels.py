"""Reads a file of labels."""

import csv
from pathlib import Path

from streamhmm.history.options import DEFAULTS, ReadOptions
from streamhmm.home import Home, Label, parse_time


def read_labels(path: Path, home: Home, options: ReadOptions = DEFAULTS) -> list[Label]:
    """The file's labels, in order and not overlapping."""
    with path.open(encoding=options.encoding, newline="") as stream:
        return sorted(
            Label(parse_time(r["start"], home.zone), parse_time(r["end"], home.zone), r["activity"])
            for r in csv.DictReader(stream)
        )
