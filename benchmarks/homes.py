"""A home whose activities are known."""

from pathlib import Path
from typing import NamedTuple, Self

from streamhmm.config import Config, load_config
from streamhmm.history import read_events, read_labels
from streamhmm.home import Label, Reading


class LabelledHome(NamedTuple):
    name: str
    config: Config
    readings: list[Reading]
    labels: list[Label]

    @classmethod
    def load(cls, folder: Path) -> Self:
        """The folder holds home.toml, events.csv and labels.csv."""
        config = load_config(folder / "home.toml")
        readings = list(read_events(folder / "events.csv", config.home))
        return cls(folder.name, config, readings, read_labels(folder / "labels.csv", config.home))
