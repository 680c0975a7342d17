"""Learns from history that the carer did not live through: imported, or from before a lost checkpoint."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress

from pydantic import TypeAdapter

from streamhmm.care import Carer, Memory
from streamhmm.care.experience import REMEMBERED_DAYS
from streamhmm.daemon.follower import Host
from streamhmm.home import DAY, HOUR, Reading
from streamhmm.storage.alerts import Alerts
from streamhmm.storage.documents import Documents
from streamhmm.storage.episodes import Episodes
from streamhmm.storage.imported import Imported, imported_so_far
from streamhmm.storage.journal import Journal
from streamhmm.storage.skips import Skips

LOOK_BACK = 70 * DAY  # enough for the limits, and for a baseline with weeks to compare with it
SLICE = 6 * HOUR
READINGS_PER_TURN = 3000  # some milliseconds
_STUDIED = "care studied"


class Studying:
    def __init__(self, host: Host, memory: Memory) -> None:
        self._host = host
        self._memory = memory
        self._documents = Documents(host.database)
        self._imported = Imported()
        with suppress(ValueError):  # missing or damaged: the history is simply studied again
            self._imported = TypeAdapter(Imported).validate_json(self._documents.get(_STUDIED) or "")
        self._must_start = memory.clock is None
        self._must_look = True
        self._steps: Iterator[bool] | None = None

    def look_again(self) -> None:
        self._must_look = True

    def step(self, now: float) -> None:
        """A little each turn, so that the sensors never wait for it."""
        if self._must_look:
            known, self._imported = self._imported, imported_so_far(self._host.database, self._imported)
            if self._must_start or self._imported.has_grown_since(known):
                self._documents.remove(_STUDIED)  # so that a restart begins again
                self._steps = self._study(now)
            self._must_look = self._must_start = False
        if self._steps and not next(self._steps, False):
            self._steps = None
            self._host.checkpoint_this_turn()

    def checkpoint(self) -> None:
        if not self._steps:
            self._documents.put(_STUDIED, json.dumps(self._imported).encode())

    def _study(self, now: float) -> Iterator[bool]:
        config, database = self._host.config, self._host.database
        journal, episodes = Journal(database, config.home), Episodes(database)
        if not (span := journal.span()):
            return
        knows_enough = len(self._memory.knowledge.lessons.days) >= REMEMBERED_DAYS
        latest = self._imported.end if self._imported.row and not knows_enough else now
        start = max(span[0], min(latest, now) - LOOK_BACK)
        pupil = Carer(config.home, config.alerts, lambda now: None, Memory())
        pupil.heed(Alerts(database).silences(start), Skips(database).days())
        read: Callable[[float, float], Iterator[Reading]] = journal.window
        taken = 0
        while start <= now:
            readings = list(read(start, start + SLICE))
            pupil.observe(readings, [*episodes.between(start, start + SLICE)], self._host.meanings)
            read, start, taken = journal.readings, start + SLICE, taken + len(readings) + 1
            if taken >= READINGS_PER_TURN:
                taken = 0
                yield True
        self._memory.learn_from(pupil.memory)
