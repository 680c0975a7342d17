"""streamhmm import"""

from dataclasses import replace
from pathlib import Path
from time import time

import click

from streamhmm.cli.file_options import HISTORY_FILE, file_options
from streamhmm.cli.options import config_option
from streamhmm.config import Config
from streamhmm.history import ReadOptions, read_history
from streamhmm.home import DAY
from streamhmm.storage.database import open_database
from streamhmm.storage.importing import Tally, import_labels, import_readings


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
        for path, history in zip(files, histories, strict=True):
            if history.rows:
                with options.progress(f"Importing {path}", history.rows) as show:
                    tally = import_readings(database, config.home, history.readings, show)
                click.echo(f"{path}: {_in_words(tally, 'event')}")
            if history.labels:
                click.echo(f"{path}: {_in_words(import_labels(database, history.labels), 'label')}")
            if not history.rows and not history.labels:
                click.echo(f"{path}: it has no rows to add")


def _in_words(tally: Tally, noun: str) -> str:
    parts = [f"added {tally.added:,} {noun}{'' if tally.added == 1 else 's'}"]
    if tally.known:
        parts.append(f"{tally.known:,} there already")
    if tally.superseded:
        parts.append(f"{tally.superseded:,} left out, from times when the daemon heard the sensor itself")
    return "; ".join(parts)
