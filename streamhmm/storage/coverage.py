"""When the daemon itself was hearing each sensor."""

from bisect import bisect_right
from collections import defaultdict
from math import inf

from streamhmm.home import DAY, MINUTE, Home, Reading
from streamhmm.storage.database import Database

_CLOCK_SLACK = MINUTE  # another system's record of the daemon's last event may be stamped a little later
_LONGEST_QUIET = DAY  # a daemon that has written nothing for longer was stopped without a word


class Coverage:
    """The journal is read only as far as it is asked about, which for old history is not at all."""

    def __init__(self, database: Database, home: Home) -> None:
        self._database = database
        self._names = home.current_names
        self._edges: dict[str, list[float]] = defaultdict(list)  # a start, its end, the next start...
        query = "SELECT time FROM journal WHERE received IS NOT NULL ORDER BY id DESC LIMIT 1"
        last = database.execute(query).fetchone()
        self._last_row: float = last[0] if last else -inf
        self._read_until = -inf

    def read_until(self, time: float) -> None:
        if self._last_row <= self._read_until:
            return
        query = """SELECT time, sensor, value IS NOT NULL FROM journal
                   WHERE time > ? AND time <= ? AND received IS NOT NULL ORDER BY time, id"""
        for at, sensor, available in self._database.execute(query, (self._read_until, time)):
            edges = self._edges[self._names.get(sensor, sensor)]
            if available != len(edges) % 2:
                edges.append(at)
        self._read_until = max(self._read_until, time)

    def covers(self, sensor: str, time: float) -> bool:
        """Call `read_until` first."""
        is_inside = bisect_right(self._edges.get(sensor, ()), time) % 2 == 1
        return is_inside and time <= self._last_row + _LONGEST_QUIET

    def unheard(self, readings: list[Reading]) -> list[Reading]:
        """Those of which the daemon cannot have a record of its own."""
        if not self._edges:
            return readings
        end = self._last_row + _CLOCK_SLACK
        return [each for each in readings if each.time > end or not self.covers(each.sensor, each.time)]
