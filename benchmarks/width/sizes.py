"""The homes that are measured."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.history import command_cost
from streamhmm.history import write_events, write_labels
from streamhmm.simulation import BUSY, MANSION, Household, simulate
from tests.support.homes import settings

LABEL_EVERY = 50  # of the true episodes: about one a day
SIZES = {"day": (BUSY, 1), "year": (BUSY, 365), "decade": (BUSY, 3650), "mansion": (MANSION, 365)}

Cost = tuple[float, float]  # seconds of CPU, and peak megabytes


class Subject:
    """A folder for a home whose history ended last midnight."""

    def __init__(self, folder: Path, household: Household, days: int, skipped: list[str]) -> None:
        self.skipped = skipped
        self.folder = folder
        self.today = datetime.now(UTC).date()
        self.simulation = simulate(household, days, seed=5, start=self.today - timedelta(days))

    def configure(self, **options) -> Path:
        text = settings(self.simulation.home, clock="system", extra="retraining.every_days = 0", **options)
        (path := self.folder / "home.toml").write_text(text)
        return path

    def write_files(self) -> None:
        self.configure()
        for name, write, rows in (
            ("events.csv", write_events, self.simulation.stream()),
            ("diary.csv", write_labels, self.simulation.labels),
            ("labels.csv", write_labels, self.simulation.labels[::LABEL_EVERY]),
        ):
            if not (self.folder / name).exists():
                with (self.folder / name).open("w") as file:
                    write(file, rows, self.simulation.home.zone)

    def cost(self, line: str) -> Cost:
        return command_cost(*line.split(), folder=self.folder)

    def costs(self, lines: dict[str, str]) -> Iterator[tuple[str, Cost]]:
        for name, line in lines.items():
            if not any(word in name for word in self.skipped):
                yield name, self.cost(line)
