"""Follows the daemon, and keeps what an audience would want to see."""

from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from streamhmm.care.clock import say_length
from streamhmm.daemon.follower import Follower, Host, Turn
from streamhmm.demo.stage import Stage
from streamhmm.home import MINUTE, Belief, Episode, Reading, State
from streamhmm.storage.models import Models, model_name

CELL = 2.0 * MINUTE  # one character of a trace
_KEPT_CELLS = 300
_KEPT_NEWS = 30


class News(NamedTuple):
    time: float
    kind: str  # "episode" or "model"
    subject: str
    text: str


@dataclass
class Cell:
    number: int
    believed: str
    simulated: str
    on: set[str] = field(default_factory=set)


@dataclass
class Picture:
    belief: Belief
    changes: list[Reading]  # in this turn
    fresh: list[News]  # likewise
    on: set[str]
    cells: deque[Cell]
    news: deque[News]


Display = Callable[[Picture], None]


class Watcher(Follower):
    """It is its own factory, as it needs more than the daemon would give it."""

    name = "demo"

    def __init__(self, stage: Stage, display: Display) -> None:
        self._stage = stage
        self._display = display
        self._on: set[str] = set()
        self._cells: deque[Cell] = deque(maxlen=_KEPT_CELLS)
        self._news: deque[News] = deque(maxlen=_KEPT_NEWS)
        self._decided: float | None = None

    def __call__(self, host: Host, checkpoint: bytes | None) -> "Watcher":
        self._models = Models(host.database)
        return self

    def follow(self, turn: Turn) -> None:
        changes = []
        for reading in turn.readings:
            if (reading.state is State.ON) == (reading.sensor in self._on):
                continue
            if reading.time >= self._stage.curtain:
                self._trace(reading.time, turn.belief)
                self._cells[-1].on.add(reading.sensor)
                changes.append(reading)
            self._on ^= {reading.sensor}
        self._trace(turn.belief.time, turn.belief)
        fresh = [self._tell(each) for each in turn.episodes if (each.end or 0) > self._stage.curtain]
        fresh += self._decisions(turn.belief.time)
        self._news += fresh
        self._display(Picture(turn.belief, changes, fresh, self._on, self._cells, self._news))

    def _trace(self, time: float, belief: Belief) -> None:
        labels, last = self._stage.simulation.labels, int(time // CELL)
        for number in range(self._cells[-1].number + 1 if self._cells else last, last + 1):
            at = bisect_right(labels, number * CELL, key=lambda label: label.start) - 1
            self._cells.append(Cell(number, belief.activity, labels[at].activity, set(self._on)))

    def _tell(self, episode: Episode) -> News:
        end = episode.end or episode.start
        since = datetime.fromtimestamp(episode.start, self._stage.config.home.zone)
        length = say_length(max(end - episode.start, MINUTE))
        reasons = f": {'; '.join(episode.reasons)}" if episode.reasons else ""
        return News(end, "episode", episode.activity, f"for {length} from {since:%H:%M}{reasons}")

    def _decisions(self, now: float) -> Iterator[News]:
        for decision in self._models.history(1):
            if decision.time != self._decided:
                self._decided = decision.time
                yield News(now, "model", model_name(decision.model_id), f"is in use. {decision.reason}")
