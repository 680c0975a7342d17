"""The homes that are measured."""

from collections.abc import Collection, Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.timing import Cost, command_cost
from streamhmm.history import write_events, write_labels
from streamhmm.simulation import BUSY, MANSION, Household, simulate
from tests.support.homes import settings

LABEL_EVERY = 50  # of the true episodes: about one a day
SIZES = {"day": (BUSY, 1), "year": (BUSY, 365), "decade": (BUSY, 3650), "mansion": (MANSION, 365)}


class Subject:
    """A folder for a home whose history ended last midnight."""

    def __init__(self, folder: Path, household: Household, days: int, words: list[str]) -> None:
        self.words = words
        self.folder = folder
        self.today = datetime.now(UTC).date()
        self.simulation = simulate(household, days, seed=5, start=self.today - timedelta(days))

    def configure(self, **options) -> Path:
        text = settings(self.simulation.home, clock="system", extra="retraining.every_days = 0", **options)
        (path := self.folder / "home.toml").write_text(text)
        return path

    def write_files(self) -> None:
        if (self.folder / "home.toml").exists():
            return
        self.configure()
        for name, write, rows in (
            ("events.csv", write_events, self.simulation.stream()),
            ("diary.csv", write_labels, self.simulation.labels),
            ("labels.csv", write_labels, self.simulation.labels[::LABEL_EVERY]),
        ):
            with (self.folder / name).open("w") as file:
                write(file, rows, self.simulation.home.zone)

    def wants(self, row: str) -> bool:
        return any(word in row for word in self.words)

    def cost(self, line: str) -> Cost:
        return command_cost(*line.split(), folder=self.folder)

    def costs(self, lines: dict[str, str], groundwork: Collection[str]) -> Iterator[tuple[str, Cost]]:
        """The rows of `groundwork` are run, wanted or not, for the sake of any later row."""
        rows = list(lines)
        while any(map(self.wants, rows)):
            self.write_files()
            row = rows.pop(0)
            if self.wants(row):
                yield row, self.cost(lines[row])
            elif row in groundwork:
                self.cost(lines[row])
