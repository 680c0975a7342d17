"""Drives the carer from the loop, and passes the user's wishes on to it."""

import json
import logging
from math import inf

from pydantic import TypeAdapter

from streamhmm.care import Carer, Memory
from streamhmm.care.diary import Tally
from streamhmm.care.summary import summarise
from streamhmm.daemon.follower import Follower, Host, Turn
from streamhmm.daemon.followers.care.studying import Studying
from streamhmm.daemon.followers.care.telling import Telling
from streamhmm.errors import UserError
from streamhmm.home import MINUTE
from streamhmm.storage.alerts import PIN_REQUEST, SNOOZE_HOURS, Alerts
from streamhmm.storage.documents import Documents
from streamhmm.storage.habits import Habits
from streamhmm.storage.skips import Skips

log = logging.getLogger(__name__)

CHORE_SECONDS = MINUTE
_BASELINE = "care baseline"  # a checkpoint can be rebuilt from the last weeks; this cannot
_SUMMARISED = "care summarised"


class CareFollower(Follower):
    name = "care"

    def __init__(self, host: Host, checkpoint: bytes | None) -> None:
        self.topics = [host.config.topic("alerts/snooze")]
        self._host = host
        self._alerts = Alerts(host.database)
        self._documents = Documents(host.database)
        self._telling = Telling(host)
        memory = Memory.from_bytes(checkpoint) if checkpoint else self._start_afresh()
        judge = Habits(host.database).today
        self._carer = Carer(host.config.home, host.config.alerts, judge, memory, self._alerts.active())
        self._studying = Studying(host, memory)
        self._chores_at = -inf
        self.refresh()

    def follow(self, turn: Turn) -> None:
        now = turn.belief.time
        if changes := self._carer.observe(turn.readings, turn.episodes, self._host.meanings, now):
            self._telling.tell(changes)
        self._studying.step(now)
        if now >= self._chores_at:
            self._chores_at = now + CHORE_SECONDS - now % CHORE_SECONDS
            self._carer.read_batteries(self._host.status().sensors)
            self._summarise(now)

    def connected(self) -> None:
        self._telling.publish_active()

    def hear(self, topic: str, payload: bytes, *, retained: bool) -> None:
        now = self._carer.memory.clock
        if retained or now is None:  # a retained wish would snooze again at every start
            return
        hours = float(payload.strip() or SNOOZE_HOURS)
        try:
            self._alerts.snooze({alert.kind for alert in self._carer.active}, now, hours)
        except UserError as error:
            raise ValueError(str(error)) from None
        self.refresh()

    def refresh(self) -> None:
        self._carer.heed(self._alerts.silences(), Skips(self._host.database).days())
        self._studying.look_again()
        if self._documents.get(PIN_REQUEST) is not None:
            self._documents.remove(PIN_REQUEST)
            self._carer.pin_baseline()
            self._host.checkpoint_this_turn()

    def checkpoint(self) -> bytes:
        self._studying.checkpoint()
        self._documents.put(_BASELINE, json.dumps(self._carer.memory.diary.baseline).encode())
        return self._carer.memory.to_bytes()

    def _start_afresh(self) -> Memory:
        """Without the facts behind them, earlier alerts could never clear."""
        outcome = "What it rested on was lost. It is raised again if it still holds."
        if active := self._alerts.active():
            self._telling.tell([alert._replace(cleared=alert.time, outcome=outcome) for alert in active])
        memory = Memory()
        try:
            stored = self._documents.get(_BASELINE) or "{}"
            memory.diary.baseline = TypeAdapter(dict[int, Tally]).validate_json(stored)
        except ValueError:
            log.warning("The baseline for slow change is damaged; the last weeks take its place.")
        return memory

    def _summarise(self, now: float) -> None:
        if (at := self._host.config.alerts.summary_at) is None:
            return
        due = repr(self._carer.facts.clock.last(at, now)).encode()
        if self._documents.get(_SUMMARISED) not in (None, due):
            self._telling.tell_summary(summarise(self._carer, now), now)
            self._host.checkpoint_this_turn()
        self._documents.put(_SUMMARISED, due)
