"""Adds past events and labels to the state, beside a running daemon, and never the same ones twice."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from streamhmm.home import Home, Label, Reading, State
from streamhmm.storage.coverage import Coverage
from streamhmm.storage.database import Database
from streamhmm.storage.labels import Labels
from streamhmm.storage.stretches import IS_SEAM, Stretch, Stretches

BATCH_ROWS = 10_000  # the daemon waits while one is written: a fraction of a second on a Pi
_VALUES = {State.ON: 1, State.OFF: 0, State.UNAVAILABLE: None}
_PRECISION = 0.001  # of the times that we export, and so of comparing rows: one tick
# A sparse file can span years of a busy journal, so each of its moments is looked up on its own.
_ROWS_AT_TICKS = f"""SELECT tick.value, time, sensor, journal.value != inverted
                     FROM json_each(?) AS tick CROSS JOIN journal
                     WHERE time BETWEEN (tick.value - 1) / 1e3 AND (tick.value + 1) / 1e3 AND NOT {IS_SEAM}"""


@dataclass
class Tally:
    added: int = 0
    known: int = 0  # there already
    superseded: int = 0  # from times when the daemon heard the sensor itself


def import_readings(
    database: Database,
    home: Home,
    readings: Iterator[Reading],
    show: Callable[[int], None] = lambda done: None,
) -> Tally:
    """Each batch leaves the journal whole, so an import that is cut short can simply be run again."""
    tally = Tally()
    coverage = Coverage(database, home)
    stretches = Stretches(database, home, coverage)
    start = None
    for batch in _batches(readings):
        start = batch[0].time if start is None else start
        stretch = Stretch(start, batch[-1].time, frozenset(reading.sensor for reading in batch))
        coverage.read_until(stretch.end)
        with database.transaction():
            new = _not_in_journal(database, home, batch)
            rows = [(time, sensor, _VALUES[state]) for time, sensor, state in coverage.unheard(new)]
            database.executemany("INSERT INTO journal (time, sensor, value) VALUES (?, ?, ?)", rows)
            if rows or tally.added:
                stretches.add(stretch)
        tally.added += len(rows)
        tally.known += len(batch) - len(new)
        tally.superseded += len(new) - len(rows)
        show(tally.added + tally.known + tally.superseded)
    return tally


def _batches(readings: Iterator[Reading]) -> Iterator[list[Reading]]:
    """Rows of one moment stay together, since equal rows are told apart only by their number."""
    batch: list[Reading] = []
    while batch := batch + list(islice(readings, BATCH_ROWS)):
        following = []
        for reading in readings:
            if reading.time - batch[-1].time > _PRECISION:
                following = [reading]
                break
            batch.append(reading)
        yield batch
        batch = following


def _not_in_journal(database: Database, home: Home, batch: list[Reading]) -> list[Reading]:
    span = batch[0].time - _PRECISION, batch[-1].time + _PRECISION
    if not database.execute(
        f"SELECT 1 FROM journal WHERE time BETWEEN ? AND ? AND NOT {IS_SEAM}", span
    ).fetchone():
        return batch
    keys = [(_ticks(time), sensor, _VALUES[state]) for time, sensor, state in batch]
    rows = database.execute(_ROWS_AT_TICKS, [json.dumps(sorted({key[0] for key in keys}))])
    names = home.current_names
    stored = Counter(
        (tick, names.get(sensor, sensor), value) for tick, time, sensor, value in rows if _ticks(time) == tick
    )
    new = []
    for key, reading in zip(keys, batch, strict=True):
        if stored.get(key):
            stored[key] -= 1
        else:
            new.append(reading)
    return new


def _ticks(time: float) -> int:
    return round(time * 1000)


def import_labels(database: Database, labels: Sequence[Label]) -> Tally:
    """A label that was imported before stays as it is, even where the user has since corrected it."""
    store = Labels(database)
    ever_given = database.execute('SELECT start, "end", activity FROM labels').fetchall()
    stored = set(map(_as_exported, ever_given + store.between()))
    new = [label for label in labels if _as_exported(label) not in stored]
    for first in range(0, len(new), BATCH_ROWS):
        with database.transaction():
            for label in new[first : first + BATCH_ROWS]:
                store.add(label)
    return Tally(added=len(new), known=len(labels) - len(new))


def _as_exported(label: Label) -> tuple[int, int, str]:
    start, end, activity = label
    return _ticks(start), _ticks(end), activity
