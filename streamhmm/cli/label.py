"""streamhmm label"""

import logging
from datetime import datetime

import click

from streamhmm.cli.options import config_option
from streamhmm.config import Config
from streamhmm.errors import suggest
from streamhmm.home import BuiltIn, Label
from streamhmm.labelling import LabelRequest
from streamhmm.storage.clock import home_time
from streamhmm.storage.database import Database, open_database
from streamhmm.storage.labels import Labels
from streamhmm.storage.models import starting_model

_LISTED = 20
_LAST = -1  # --undo with no number

log = logging.getLogger(__name__)


@click.command()
@click.argument("activity", required=False)
@click.argument("start", required=False)
@click.argument("end", default="now")
@click.option("--list", "listing", is_flag=True, help=f"Show the last {_LISTED} labels given.")
@click.option(
    "--undo",
    type=int,
    is_flag=False,
    flag_value=_LAST,
    metavar="[NUMBER]",
    help="Remove that label, or the last one given.",
)
@config_option
def command(
    activity: str | None, start: str | None, end: str, listing: bool, undo: int | None, config: Config
) -> None:
    """Say what was going on from START until END, or until now. The next retraining learns from it.

    \b
    streamhmm label cooking 18:10 18:45
    streamhmm label sleeping "yesterday 11pm" 7am
    streamhmm label relaxing "40m ago"
    streamhmm label away 2026-03-04T09:00 2026-03-06T17:30
    """
    if (activity is not None) + listing + (undo is not None) != 1 or (activity is not None and start is None):
        raise click.UsageError("give an activity and when it started, or --list, or --undo")
    with open_database(config.state_dir, create=activity is not None) as database:
        if activity is not None and start is not None:
            request = LabelRequest.read({"activity": activity, "start": start, "end": end})
            click.echo(f"Added {_describe(*_add(request, database, config), config)}")
        elif listing:
            for label_id, label in reversed(Labels(database).latest(_LISTED).items()):
                click.echo(_describe(label_id, label, config))
        else:
            click.echo(
                f"Removed {_describe(*Labels(database).undo(None if undo == _LAST else undo), config)}"
            )


def _add(request: LabelRequest, database: Database, config: Config) -> tuple[int, Label]:
    labels = Labels(database)
    known = [*map(str, BuiltIn), *config.activities, *labels.activities()]
    if config.model:
        known += starting_model(config).activities
    label = request.resolve(home_time(config, database), config.home.zone, known)
    if label.activity not in known:
        hint = suggest(label.activity, known, otherwise="is that as you meant?")
        log.warning("%r is a new activity; %s (--undo takes it back)", label.activity, hint)
    return labels.add(label), label


def _describe(label_id: int, label: Label, config: Config) -> str:
    start, end = (datetime.fromtimestamp(edge, config.home.zone) for edge in label[:2])
    until = f"{end:%H:%M}" if end.date() == start.date() else f"{end:%a %Y-%m-%d %H:%M}"
    return f"label {label_id}: {start:%a %Y-%m-%d %H:%M} to {until}, {label.activity}"
