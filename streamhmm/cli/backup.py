"""streamhmm backup"""

from pathlib import Path

import click

from streamhmm.cli.options import FILE, config_option
from streamhmm.config import Config
from streamhmm.storage.database import open_database
from streamhmm.storage.upkeep import back_up


@click.command()
@click.argument("file", type=FILE)
@config_option
def command(file: Path, config: Config) -> None:
    """Copy events, episodes, labels and models to a new FILE, even while the daemon runs.

    To restore, stop the daemon, and put FILE in an empty state folder under the name streamhmm.db.
    """
    with open_database(config.state_dir, create=False) as database:
        back_up(database, file)
    click.echo(f"Backed up to {file} ({file.stat().st_size / 1e6:.1f} MB).")
