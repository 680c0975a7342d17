"""streamhmm skip"""

from datetime import datetime

import click

from streamhmm.cli.options import DATE, config_option
from streamhmm.config import Config
from streamhmm.errors import UserError
from streamhmm.storage.database import open_database
from streamhmm.storage.skips import Skip, Skips

_MAX_DAYS = 3660  # anything longer is a mistyped year
_YEARS = range(1970, 2200)


@click.command()
@click.argument("first", type=DATE, required=False, metavar="[FIRST]")
@click.argument("last", type=DATE, required=False, metavar="[LAST]")
@click.option(
    "--reason",
    type=click.Choice(["holiday", "hospital", "visitors", "other"]),
    default="other",
    help="A note for the list; all are skipped alike.",
)
@click.option("--undo", is_flag=True, help="Learn from those dates after all.")
@config_option
def command(first: datetime | None, last: datetime | None, reason: str, undo: bool, config: Config) -> None:
    """Keep the dates from FIRST to LAST, such as 2026-08-03, out of retraining. Then list all such dates.

    They may be past or still to come. Their history is kept, and activities are still recognised.
    """
    if undo and not first:
        raise click.UsageError("--undo needs a date")
    with open_database(config.state_dir) as database:
        skips = Skips(database)
        if first:
            skip = Skip(first.date(), (last or first).date(), reason)
            if not 0 <= (skip.last - skip.first).days < _MAX_DAYS:
                raise UserError(f"{skip.first} to {skip.last}: LAST must follow FIRST, within ten years")
            if skip.first.year not in _YEARS:
                raise UserError(f"{skip.first}: that year must be mistyped")
            if not undo:
                skips.add(skip)
            elif not skips.remove(skip.first, skip.last):
                raise UserError(f"no date from {skip.first} to {skip.last} is skipped")
        lines = [f"{skip.first} to {skip.last}  {skip.reason}" for skip in skips.all()]
    click.echo("\n".join(lines) or "No dates are skipped.")
