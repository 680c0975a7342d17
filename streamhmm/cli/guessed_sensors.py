"""A home for a file of events that comes with no configuration."""

import logging
from collections.abc import Iterator
from dataclasses import replace

from streamhmm.errors import UserError
from streamhmm.home import Home, Kind, Reading, Sensor
from streamhmm.learning.recording import Tape
from streamhmm.setup.findings import Sense
from streamhmm.setup.guessing import guess_kind, guess_room

log = logging.getLogger(__name__)


def with_guessed_sensors(home: Home, readings: Iterator[Reading]) -> tuple[Home, Iterator[Reading]]:
    """A home that has sensors stays as it is."""
    if home.sensors:
        return home, readings
    tape = Tape(readings)
    if not tape.sensors:
        raise UserError("there are no events, and no --config to say which sensors there are")
    kinds = {name: guess_kind(name, Sense.UNSTATED) or Kind.OTHER for name in sorted(set(tape.sensors))}
    log.info("No sensors are configured, so their kinds and rooms are guessed from their names.")
    sensors = {name: Sensor(kind, guess_room(name, "", kind)) for name, kind in kinds.items()}
    return replace(home, sensors=sensors), tape.play()
