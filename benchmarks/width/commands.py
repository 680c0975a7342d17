"""The commands that end by themselves. Each is a process of its own, so its start-up counts."""

from collections.abc import Iterator

from benchmarks.timing import Cost
from benchmarks.width.sizes import Subject

IMPORT = "import events.csv labels.csv"


def on_files(subject: Subject) -> Iterator[tuple[str, Cost]]:
    train = "train events.csv --config home.toml --output model"
    replay = "replay events.csv --model model"
    lines = {
        "`--help`": "--help",
        "`evaluate`": "evaluate events.csv --labels diary.csv --config home.toml --report report.html",
        "`train`, no labels": train,
        "`train`, a label a day": f"{train} --labels labels.csv",
        "`train`, all labelled": f"{train} --labels diary.csv",
        "`replay`": replay,
        "`replay --live`": f"{replay} --live",
        "`replay --alerts`": f"{replay} --alerts",
    }
    if subject.simulation.days == 1:
        del lines["`evaluate`"]  # it tests each day on a model of the others
    return subject.costs(lines, ["`train`, all labelled"])


def on_journal(subject: Subject) -> Iterator[tuple[str, Cost]]:
    lines = {
        "`import`": IMPORT,
        "`import` again": IMPORT,
        "`retrain`, the first": "retrain --force",  # which also finds the imported history's episodes
        "`retrain`, a later one": "retrain --force",
        **{f"`export {what}`": f"export {what}" for what in ("events", "episodes", "labels")},
        "`backup`": "backup copy.db",
        "`reinvert`": "reinvert bed",
        "`label`": f"label relaxing {subject.today}T00:00 now",
        "`skip`": f"skip {subject.today}",
        "`models`": "models",
        "`alerts`": "alerts",
    }
    return subject.costs(lines, ["`import`", "`retrain`, the first"])
