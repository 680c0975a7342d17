"""Files of past events and labels: reads the formats people have, and writes our own."""

from streamhmm.history.events import read_events
from streamhmm.history.labels import read_labels
from streamhmm.history.options import ReadOptions
from streamhmm.history.writing import write_episodes, write_events, write_labels, write_rows

__all__ = [
    "ReadOptions",
    "read_events",
    "read_labels",
    "write_episodes",
    "write_events",
    "write_labels",
    "write_rows",
]
