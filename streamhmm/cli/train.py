"""`streamhmm train`"""

import logging
from dataclasses import replace
from pathlib import Path

import click

from streamhmm.cli.file_options import HISTORY_FILE, file_options
from streamhmm.cli.options import FILE, optional_config_option
from streamhmm.config import Config
from streamhmm.history import ReadOptions, read_events, read_labels
from streamhmm.home import Sensor
from streamhmm.learning import train
from streamhmm.recognition import save_model

log = logging.getLogger(__name__)


@click.command()
@click.argument("events", type=HISTORY_FILE)
@click.option("--labels", type=HISTORY_FILE, help="What was going on, for as much of the time as you know.")
@optional_config_option
@click.option("--output", type=FILE, required=True, help="Where to write the model.")
@file_options
def command(
    events: Path, labels: Path | None, config: Config | None, output: Path, options: ReadOptions
) -> None:
    """Fit a model to a file of events."""
    home = (config or Config()).home
    known = read_labels(labels, home, options) if labels else []
    readings = read_events(events, home, options)
    if not home.sensors:
        kept = list(readings)
        home, readings = replace(home, sensors={r.sensor: Sensor() for r in kept}), iter(kept)
    model = train(readings, known, home)
    save_model(model, output)
    log.info("%s recognises %s", output, ", ".join(model.activities))
