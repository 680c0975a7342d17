"""Chooses what to learn from: recent days, and the hours around older labels. Its size is bounded."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, zip_longest
from math import inf

from streamhmm.home import DAY, HOUR, Home, Label, Reading, State, day_bounds, local_date
from streamhmm.home.overlaps import merged
from streamhmm.storage.database import Database
from streamhmm.storage.journal import Journal
from streamhmm.storage.labels import Labels
from streamhmm.storage.skips import Skips

Stretch = tuple[float, float]

RECENT_DAYS = 84
RECENT_ROWS = 400_000  # a chattering sensor shortens the memory rather than lengthening the night
BUSY_DAYS = 14  # however many rows they hold
LABELLED_HOURS = 42 * 24
_MARGIN_HOURS = 1  # on either side of a label, to show what led to it
_LATEST_LABELS = 20  # these count before all others, whatever time they speak of


class Material:
    """It goes by the journal's own dates, which may be years old or have long gaps."""

    def __init__(self, database: Database, home: Home, now: float) -> None:
        self.home = home
        self._database = database
        self._journal = Journal(database, home)
        self._states_before = cache(self._journal.states_before)
        self._skipped = [day_bounds(day, home.zone) for day in sorted(Skips(database).days())]
        first, last = self._journal.span() or (0, 0)
        self.labels = Labels(database).between(first, max(last, min(now, last + DAY)))
        # A label given just now may speak of quiet minutes since the last row.
        self._end = max([last + 0.001, *(label.end for label in self.labels[-1:])])
        self.days = self._recent_days()  # oldest first

    def everything(self, until: float = inf) -> list[Stretch]:
        stretches = merged([*self.days, *self.around_labels(self.days[0][0] if self.days else inf)])
        return [(start, min(end, until)) for start, end in stretches if start < until]

    def around_labels(self, free_from: float = inf) -> list[Stretch]:
        """Hours after `free_from` are learned from anyway, and do not count against the limit."""
        hours: set[int] = set()
        spent = 0
        for label in self._labels_by_worth():
            stop = int(min(label.end, self._end) // HOUR) + 1 + _MARGIN_HOURS
            first = max(int(label.start // HOUR) - _MARGIN_HOURS, stop - LABELLED_HOURS)
            new = set(range(first, stop)) - hours
            hours |= new
            spent += sum(hour * HOUR < free_from for hour in new)
            if spent >= LABELLED_HOURS:
                break
        return merged((hour * HOUR, min((hour + 1) * HOUR, self._end)) for hour in hours)

    def labels_in(self, stretches: Sequence[Stretch]) -> list[Label]:
        stored = Labels(self._database)
        return [label for stretch in self._unskipped(stretches) for label in stored.between(*stretch)]

    def readings(self, stretches: Sequence[Stretch]) -> Iterator[Reading]:
        """The time between the stretches becomes an outage, and so do skipped dates."""
        sensors = self.home.sensors
        for start, end in self._unskipped(stretches):
            # A sensor that has not spoken yet was not fitted yet, so its silence is no evidence.
            yield from (Reading(start, sensor, State.UNAVAILABLE) for sensor in sensors)
            yield from (Reading(start, *level) for level in self._states_before(start).items())
            yield from (row for row in self._journal.readings(start, end) if row.sensor in sensors)
            yield from (Reading(end, sensor, State.UNAVAILABLE) for sensor in sensors)

    def _unskipped(self, stretches: Sequence[Stretch]) -> Iterator[Stretch]:
        for start, end in merged(stretches):
            for skip_start, skip_end in self._skipped:
                if skip_start < end and skip_end > start:
                    if start < skip_start:
                        yield start, skip_start
                    start = skip_end
            if start < end:
                yield start, end

    def _recent_days(self) -> list[Stretch]:
        """Those on which some sensor came on."""
        latest = "SELECT time FROM journal WHERE time < ? AND value != inverted ORDER BY time DESC LIMIT 1"
        count = "SELECT count(*) FROM journal WHERE time >= ? AND time < ?"
        days: list[Stretch] = []
        start, rows = self._end, 0
        while len(days) < (RECENT_DAYS if rows < RECENT_ROWS else BUSY_DAYS):
            if not (row := self._database.execute(latest, (start,)).fetchone()):
                break
            start, end = day_bounds(local_date(row[0], self.home.zone), self.home.zone)
            if (start, end) not in self._skipped:
                days.append((start, min(end, self._end)))
                rows += self._database.execute(count, (start, end)).fetchone()[0]
        return days[::-1]

    def _labels_by_worth(self) -> Iterator[Label]:
        """Newest first, with the activities taking turns so that a rare one is never crowded out."""
        by_activity: dict[str, list[Label]] = {}
        for label in reversed(self.labels):
            by_activity.setdefault(label.activity, []).append(label)
        latest = Labels(self._database).latest(_LATEST_LABELS).values()
        return filter(None, chain(latest, *zip_longest(*by_activity.values())))
