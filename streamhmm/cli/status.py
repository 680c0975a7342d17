"""streamhmm status"""

import time
from collections.abc import Iterator, Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

import click

from streamhmm.cli.options import config_option
from streamhmm.config import Config
from streamhmm.home import SensorStatus, Status
from streamhmm.storage.database import open_database
from streamhmm.storage.lock import daemon_is_running
from streamhmm.storage.models import Models, model_name
from streamhmm.storage.status import StoredStatus

ANSWER_SECONDS = 5


@click.command()
@config_option
def command(config: Config) -> None:
    """Show the sources, each sensor, dropped messages, the model in use and the last retraining."""
    zone = config.home.zone
    with open_database(config.state_dir, create=False) as database:
        stored, models = StoredStatus(database), Models(database)
        if not daemon_is_running(config.state_dir):
            daemon = "not running"
        else:
            daemon = "running" if _is_answered(stored) else "not answering"
        status, model_id, decisions = stored.get(), models.current_id(), models.history(1)
    if status and daemon != "running":
        daemon += "; this is how things last stood"
    rows = [("Daemon", daemon), *(_overview(status, zone) if status else ()), ("Model", model_name(model_id))]
    last = f"{_when(decisions[0].time, zone)}  {decisions[0].reason}" if decisions else "none yet"
    _print_columns([*rows, ("Last retraining", last)])
    if status:
        click.echo()
        header = ("Sensor", "State", "Last change", "Last message", "Battery")
        _print_columns([header, *(_sensor_row(*named, zone) for named in status.sensors.items())])


def _is_answered(stored: StoredStatus) -> bool:
    stored.request()
    deadline = time.monotonic() + ANSWER_SECONDS
    while stored.is_requested() and time.monotonic() < deadline:
        time.sleep(0.02)
    return not stored.is_requested()


def _overview(status: Status, zone: ZoneInfo) -> Iterator[tuple[str, str]]:
    if belief := status.belief:
        sure = f", {belief.confidence:.0%} sure" if belief.posterior else ""
        yield "Activity", f"{belief.activity}{sure}, at {_when(belief.time, zone)}"
    for name, source in status.sources.items():
        yield f"Source {name}", source.detail if source.up else f"DOWN: {source.detail}"
    yield "Dropped messages", ", ".join(f"{count} {cause}" for cause, count in status.drops.items()) or "none"
    if status.retraining:
        yield "Retraining", "now"


def _sensor_row(name: str, sensor: SensorStatus, zone: ZoneInfo) -> tuple[str, ...]:
    level = "" if sensor.battery_percent is None else f"{sensor.battery_percent:.0f}% "
    battery = level + ("low" if sensor.battery_low else "")
    return name, sensor.state, _when(sensor.changed, zone), _when(sensor.heard, zone), battery


def _when(seconds: float | None, zone: ZoneInfo) -> str:
    return "never" if seconds is None else f"{datetime.fromtimestamp(seconds, zone):%Y-%m-%d %H:%M:%S}"


def _print_columns(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())
