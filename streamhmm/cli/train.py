"""streamhmm train"""

import logging
from pathlib import Path

import click

from streamhmm.cli.file_options import HISTORY_FILE, check_output, file_options, labels_option
from streamhmm.cli.guessed_sensors import with_guessed_sensors
from streamhmm.cli.options import FILE, optional_config_option
from streamhmm.config import Config
from streamhmm.history import ReadOptions, read_events, read_labels
from streamhmm.learning import train
from streamhmm.recognition import save_model

log = logging.getLogger(__name__)


@click.command()
@click.argument("events", type=HISTORY_FILE)
@labels_option
@optional_config_option
@click.option("--output", type=FILE, required=True, help="Where to write the model.")
@file_options
def command(
    events: Path, labels: Path | None, config: Config | None, output: Path, options: ReadOptions
) -> None:
    """Fit a model to a file of events."""
    config = config or Config()
    check_output(output, config, events, labels, click.get_current_context().meta["config_path"])
    home = config.home
    known = read_labels(labels, home, options) if labels else []
    home, readings = with_guessed_sensors(home, read_events(events, home, options))
    model = train(readings, known, home)
    save_model(model, output)
    log.info("%s recognises %s", output, ", ".join(model.activities))
