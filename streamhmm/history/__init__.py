"""Files of past events and labels: reads the formats people have, and writes our own."""

from streamhmm.history.changes import changes_only
from streamhmm.history.options import DateOrder, Progress, ReadOptions, no_progress
from streamhmm.history.reading import History, read_events, read_history, read_labels
from streamhmm.history.writing import write_episodes, write_events, write_labels, write_rows

__all__ = [
    "DateOrder",
    "History",
    "Progress",
    "ReadOptions",
    "changes_only",
    "no_progress",
    "read_events",
    "read_history",
    "read_labels",
    "write_episodes",
    "write_events",
    "write_labels",
    "write_rows",
]
