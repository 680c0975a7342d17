"""streamhmm train"""

import logging
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click

from streamhmm.cli.file_options import HISTORY_FILE, check_output, file_options, labels_option
from streamhmm.cli.options import FILE, optional_config_option
from streamhmm.config import Config
from streamhmm.errors import UserError
from streamhmm.history import ReadOptions, read_events, read_labels
from streamhmm.home import Home, Kind, Reading, Sensor
from streamhmm.learning import train
from streamhmm.learning.recording import Tape
from streamhmm.recognition import save_model
from streamhmm.setup.findings import Sense
from streamhmm.setup.guessing import guess_kind, guess_room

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
    readings = read_events(events, home, options)
    if not home.sensors:
        home, readings = _with_guessed_sensors(home, readings)
    model = train(readings, known, home)
    save_model(model, output)
    log.info("%s recognises %s", output, ", ".join(model.activities))


def _with_guessed_sensors(home: Home, readings: Iterator[Reading]) -> tuple[Home, Iterator[Reading]]:
    tape = Tape(readings)
    if not tape.sensors:
        raise UserError("there are no events, and no --config to say which sensors there are")
    kinds = {name: guess_kind(name, Sense.UNSTATED) or Kind.OTHER for name in sorted(set(tape.sensors))}
    log.info("No sensors are configured, so their kinds and rooms are guessed from their names.")
    sensors = {name: Sensor(kind, guess_room(name, "", kind)) for name, kind in kinds.items()}
    return replace(home, sensors=sensors), tape.play()
