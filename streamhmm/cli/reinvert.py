"""streamhmm reinvert"""

from datetime import datetime
from math import inf

import click

from streamhmm.cli.options import config_option
from streamhmm.config import Config
from streamhmm.errors import UserError, suggest
from streamhmm.storage.database import open_database
from streamhmm.storage.upkeep import reinvert


@click.command()
@click.argument("sensor")
@click.option(
    "--since",
    type=click.DateTime(["%Y-%m-%d", "%Y-%m-%dT%H:%M", "%Y-%m-%dT%H:%M:%S", "%Y-%m-%d %H:%M:%S"]),
    metavar="TIME",
    help="Leave what came before as it is. Such as 2026-03-04 or 2026-03-04T07:00.",
)
@config_option
def command(sensor: str, since: datetime | None, config: Config) -> None:
    """Apply SENSOR's present `invert` to what the daemon recorded under the old one.

    Nothing is lost: change `invert` back and run it again to undo.
    """
    if sensor not in config.sensors:
        raise UserError(f"there is no sensor {sensor!r}; {suggest(sensor, config.sensors)}")
    start = since.replace(tzinfo=config.home.zone).timestamp() if since else -inf
    with open_database(config.state_dir, create=False) as database:
        count = reinvert(database, config.home, sensor, config.sensors[sensor].invert, start)
    click.echo(f"Corrected {count:,} reading{'' if count == 1 else 's'} of {sensor}.")
