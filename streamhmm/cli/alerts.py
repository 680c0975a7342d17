"""streamhmm alerts"""

from collections.abc import Iterator
from datetime import datetime

import click

from streamhmm.cli.options import DATE, config_option, say_time
from streamhmm.config import Config
from streamhmm.errors import UserError
from streamhmm.home import DAY, day_bounds
from streamhmm.home.alerts import Alert, AlertKind, Notice
from streamhmm.storage.alerts import PIN_REQUEST, SNOOZE_HOURS, Alerts
from streamhmm.storage.clock import home_time
from streamhmm.storage.database import open_database
from streamhmm.storage.documents import Documents
from streamhmm.storage.notices import Notices
from streamhmm.transports.heartbeat import beat
from streamhmm.transports.phones import MAX_SECONDS, Sending, describe_phone, require_apprise

_MAX_PAUSE_DAYS = 366  # anything longer is a mistyped year


class _ListByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        is_bare = not args or (args[0].startswith("-") and args[0] not in ctx.help_option_names)
        return super().parse_args(ctx, ["list", *args] if is_bare else args)


@click.group(cls=_ListByDefault)
def command() -> None:
    """List, snooze, pause and test care alerts. This is no emergency system."""


@command.command("list")
@click.option("--days", type=click.IntRange(0, 36500), default=7, show_default=True, help="How far back.")
@config_option
def list_(days: int, config: Config) -> None:
    """Show active and recent alerts, snoozes and pauses. This is the default."""
    with open_database(config.state_dir, create=False) as database:
        alerts, now = Alerts(database), home_time(config, database)
        lines = [_line(alert, config) for alert in alerts.between(now - days * DAY)] or ["No alerts."]
        for start, end, kind in alerts.silences(now):
            what = f"{kind} is snoozed" if kind else "Alerts about the person are paused"
            lines.append(f"{what} from {say_time(start, config)} until {say_time(end, config)}.")
        notices = Notices(database, config.alerts.phones)
        for position, phone in enumerate(config.alerts.phones):
            if waiting := notices.waiting(phone):
                lines.append(f"Messages waiting for {describe_phone(position, phone)}: {len(waiting)}")
    click.echo("\n".join(lines))


@command.command()
@click.argument("kinds", nargs=-1, type=click.Choice([str(kind) for kind in AlertKind]), metavar="[KIND]...")
@click.option("--hours", type=float, default=SNOOZE_HOURS, show_default=True)
@config_option
def snooze(kinds: tuple[str, ...], hours: float, config: Config) -> None:
    """Silence those kinds, or else the active ones. What still holds afterwards is raised again."""
    with open_database(config.state_dir, create=False) as database:
        alerts, now = Alerts(database), home_time(config, database)
        chosen = sorted({*kinds} or {alert.kind for alert in alerts.active()})
        if not chosen:
            raise UserError("no alert is active; name a kind to snooze it beforehand")
        until = alerts.snooze(map(AlertKind, chosen), now, hours)
    click.echo(f"Snoozed {', '.join(chosen)} until {say_time(until, config)}.")


@command.command()
@click.argument("first", type=DATE, metavar="FIRST")
@click.argument("last", type=DATE, required=False, metavar="[LAST]")
@config_option
def pause(first: datetime, last: datetime | None, config: Config) -> None:
    """Raise no alerts about the person from FIRST to LAST, such as 2026-08-03, both included."""
    dates = f"{first:%Y-%m-%d} to {last or first:%Y-%m-%d}"
    if not 0 <= ((last or first) - first).days < _MAX_PAUSE_DAYS or first.year >= 9000:
        raise UserError(f"{dates}: LAST must follow FIRST, within a year")
    start, _ = day_bounds(first.date(), config.home.zone)
    _, end = day_bounds((last or first).date(), config.home.zone)
    with open_database(config.state_dir) as database:
        if end <= home_time(config, database):
            raise UserError(f"{dates} is over; `streamhmm skip` keeps past dates from being learned")
        Alerts(database).pause(start, end)
    click.echo(f"Alerts about the person are paused from {dates}. They resume by themselves.")


@command.command()
@config_option
def resume(config: Config) -> None:
    """End every snooze and pause, present or planned."""
    with open_database(config.state_dir, create=False) as database:
        ended = Alerts(database).resume(home_time(config, database))
    click.echo("Alerts are on again." if ended else "Nothing was snoozed or paused.")


@command.command()
@config_option
def pin(config: Config) -> None:
    """Take the last four weeks as the baseline that slow change is measured from."""
    with open_database(config.state_dir, create=False) as database:
        Documents(database).put(PIN_REQUEST)
    click.echo("The daemon will take the last four weeks as normal.")


@command.command()
@config_option
def test(config: Config) -> None:
    """Send a test to each phone and to the heartbeat URL, and say what happened."""
    if not (config.alerts.phones or config.alerts.heartbeat):
        raise UserError("there is nowhere to send a test: set phones or heartbeat under [alerts]")
    failed = False
    for name, trouble in _try_deliveries(config):
        click.echo(f"{name}: {trouble or 'sent'}")
        failed |= bool(trouble)
    if failed:
        raise UserError("not every test arrived")


def _try_deliveries(config: Config) -> Iterator[tuple[str, str]]:
    notice = Notice(f"Test ({config.name})", "This is a test. Care alerts will arrive like this.")
    for position, phone in enumerate(config.alerts.phones):
        require_apprise()
        yield describe_phone(position, phone), Sending(phone, {0: notice}).finish(MAX_SECONDS).trouble
    if config.alerts.heartbeat:
        yield "heartbeat", beat(config.alerts.heartbeat)


def _line(alert: Alert, config: Config) -> str:
    state = "ACTIVE" if alert.cleared is None else f"cleared {say_time(alert.cleared, config)}"
    return f"{say_time(alert.time, config)}  {alert.kind}  {state}\n    {alert.message}"
