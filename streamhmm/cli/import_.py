"""streamhmm import"""

import logging
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from time import time

import click

from streamhmm.cli.file_options import HISTORY_FILE, file_options
from streamhmm.cli.options import config_option
from streamhmm.config import Config
from streamhmm.history import History, Progress, ReadOptions, read_history
from streamhmm.home import DAY, Home
from streamhmm.storage.database import Database, open_database
from streamhmm.storage.importing import Tally, import_labels, import_readings

log = logging.getLogger(__name__)


@click.command("import")
@click.argument("files", nargs=-1, required=True, type=HISTORY_FILE)
@config_option
@file_options
def command(files: tuple[Path, ...], config: Config, options: ReadOptions) -> None:
    """Add past events or labels to the journal. Importing twice adds nothing.

    Each of FILES is streamhmm's CSV of events or labels, Home Assistant's history download or recorder
    database, a UCI ADL file or CASAS text; - is standard input. The daemon may keep running.
    """
    if config.clock == "system":
        options = replace(options, latest=time() + DAY)
    histories = [read_history(path, config.home, options) for path in files]  # a bad file stops them all
    with open_database(config.state_dir) as database:
        added = 0
        for path, history in zip(files, histories, strict=True):
            for noun, tally in _store(database, config.home, history, options.progress):
                click.echo(f"{path}: {_in_words(tally, noun)}")
                added += tally.added
    if added:
        log.info("`streamhmm retrain` learns from this now; otherwise the daemon's next retraining will.")


def _store(
    database: Database, home: Home, history: History, progress: Progress
) -> Iterator[tuple[str, Tally]]:
    if history.rows or not history.labels:
        with progress("Importing", history.rows) as show:
            tally = import_readings(database, home, history.readings, show)
        yield "event", tally
    if history.labels:
        yield "label", import_labels(database, history.labels)


def _in_words(tally: Tally, noun: str) -> str:
    parts = [f"added {tally.added:,} {noun}{'' if tally.added == 1 else 's'}"]
    if tally.known:
        parts.append(f"{tally.known:,} there already")
    if tally.superseded:
        parts.append(f"{tally.superseded:,} left out, from times when the daemon heard the sensor itself")
    return "; ".join(parts)
