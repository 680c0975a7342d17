"""streamhmm export"""

import sys
from collections.abc import Iterator
from datetime import date
from math import inf
from zoneinfo import ZoneInfo

import click

from streamhmm.cli.options import config_option
from streamhmm.config import Config
from streamhmm.history import changes_only, write_episodes, write_events, write_labels
from streamhmm.home import Episode, day_bounds, parse_time
from streamhmm.storage.database import Database, open_database
from streamhmm.storage.episodes import Episodes
from streamhmm.storage.journal import Journal
from streamhmm.storage.labels import Labels
from streamhmm.storage.stretches import end_of_record


@click.command("export")
@click.argument("what", type=click.Choice(["events", "episodes", "labels"]))
@config_option
@click.option(
    "--since", metavar="TIME", help="From this date or time, such as 2026-03-04 or 2026-03-04T07:00."
)
@click.option("--until", metavar="TIME", help="Up to this time, or to the end of this date.")
def command(what: str, config: Config, since: str | None, until: str | None) -> None:
    """Print events, episodes or labels as CSV. The daemon may keep running."""
    zone = config.home.zone
    start = _bounds("--since", since, zone)[0] if since else -inf
    end = _bounds("--until", until, zone)[1] if until else inf
    if end <= start:
        raise click.UsageError("--until must be later than --since")
    with open_database(config.state_dir, create=False) as database:
        match what:
            case "events":
                readings = Journal(database, config.home).window(start, min(end, end_of_record(database)))
                write_events(sys.stdout, changes_only(readings), zone)
            case "episodes":
                write_episodes(sys.stdout, _ended_episodes(database, start, end), zone)
            case "labels":
                write_labels(sys.stdout, Labels(database).between(start, end), zone)


def _ended_episodes(database: Database, start: float, end: float) -> Iterator[Episode]:
    return (episode for episode in Episodes(database).between(start, end) if episode.end is not None)


def _bounds(option: str, text: str, zone: ZoneInfo) -> tuple[float, float]:
    """A date stands for its whole day."""
    try:
        if ":" in text:
            return parse_time(text, zone), parse_time(text, zone)
        return day_bounds(date.fromisoformat(text), zone)
    except (ValueError, OverflowError):
        raise click.BadParameter(
            f"{text!r} is not like 2026-03-04 or 2026-03-04T07:00", param_hint=option
        ) from None
