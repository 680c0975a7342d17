"""streamhmm replay"""

import gc
import sys
from pathlib import Path

import click

from streamhmm.cli.file_options import HISTORY_FILE, file_options
from streamhmm.cli.options import FILE, optional_config_option
from streamhmm.config import Config
from streamhmm.history import ReadOptions, read_events, write_episodes, write_labels, write_rows
from streamhmm.recognition import load_model, replay, replay_live


@click.command()
@click.argument("events", type=HISTORY_FILE)
@click.option("--model", "model_path", type=FILE, required=True, help="A model from `streamhmm train`.")
@optional_config_option
@click.option("--live", is_flag=True, help="Print what was believed at each moment, without hindsight.")
@click.option("--alerts", is_flag=True, help="Print the care alerts that would have been raised.")
@file_options
def command(
    events: Path, model_path: Path, config: Config | None, live: bool, alerts: bool, options: ReadOptions
) -> None:
    """Print the activities in a file of events."""
    if live and alerts:
        raise click.UsageError("choose one of --live and --alerts")
    gc.set_threshold(50_000)  # or it would search every chunk of readings for cycles, which they never form
    model = load_model(model_path)
    home = config.home if config else model.home
    readings = read_events(events, home, options)
    if alerts:
        from streamhmm.care import replay_alerts

        rows = ((alert.time, alert.kind, alert.message) for alert in replay_alerts(model, config, readings))
        write_rows(sys.stdout, ("time", "kind", "message"), rows, home.zone)
    elif live:
        write_labels(sys.stdout, replay_live(model, home, readings), home.zone)
    else:
        write_episodes(sys.stdout, replay(model, home, readings), home.zone)
