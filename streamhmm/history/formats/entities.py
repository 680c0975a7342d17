"""What Home Assistant's history download and its recorder have in common."""

from collections.abc import Iterator

from streamhmm.history.cells import read_state
from streamhmm.history.names import BINARY_SENSOR
from streamhmm.history.source import Source
from streamhmm.home import Reading, State

_TRACKERS = ("person.", "device_tracker.")


def is_sensor(source: Source, entity: str) -> bool:
    """Other entities, such as switches and people, count only when the configuration names them."""
    return entity.lower().startswith(BINARY_SENSOR) or bool(source.sensors.configured(entity))


def entity_state(entity: str, text: str | None) -> State:
    try:
        return read_state(text) if text else State.UNAVAILABLE
    except ValueError:
        if entity.startswith(_TRACKERS):
            return State.OFF  # the name of some other zone
        raise


def first_rows_as_levels(readings: Iterator[Reading]) -> Iterator[Reading]:
    """An entity's first row tells how it stood when the record begins, which is no event."""
    seen = set()
    for reading in readings:
        if reading.sensor not in seen:
            seen.add(reading.sensor)
            if reading.state is State.ON:
                yield reading._replace(state=State.UNAVAILABLE)
        yield reading
