"""Keeps Home Assistant's entities up to date, and obeys its select and its retrain button."""

from dataclasses import dataclass, field
from math import inf

from pydantic import TypeAdapter

from streamhmm.daemon.follower import Follower, Host, Turn
from streamhmm.daemon.followers.label_select import LabelSelect
from streamhmm.home import MINUTE, Belief
from streamhmm.homeassistant.discovery import NO_VALUE, PRESS, discovery_message
from streamhmm.homeassistant.labelling import OpenLabel
from streamhmm.homeassistant.steady import SteadySensors
from streamhmm.homeassistant.topics import Topics
from streamhmm.storage.documents import RETRAIN_REQUEST, Documents

# Sensors are unavailable for a moment at each restart of the daemon or the broker, which must not show.
_OUTAGE_GRACE_SECONDS = 2 * MINUTE
# Each change is a row in Home Assistant's recorder, so while the activity lasts its confidence is rationed.
_CONFIDENCE_SECONDS = 5 * MINUTE
_CONFIDENCE_STEP_PERCENT = 5


@dataclass
class _Memory:
    steady: SteadySensors = field(default_factory=SteadySensors)
    label: OpenLabel | None = None
    # Kept for good, because Home Assistant may be out of reach when they vanish.
    retired: list[str] = field(default_factory=list)


_MEMORY = TypeAdapter(_Memory)


class HomeAssistantFollower(Follower):
    name = "homeassistant"

    def __init__(self, host: Host, checkpoint: bytes | None) -> None:
        memory = _MEMORY.validate_json(checkpoint) if checkpoint else _Memory()
        self._host = host
        self._topics = Topics(host.config)
        self.topics = (self._topics.birth, self._topics.set_label, self._topics.retrain)
        self._steady, self._retired = memory.steady, memory.retired
        self._select = LabelSelect(host, self._topics.label, memory.label)
        self._shown: dict[str, str] = {}  # the retained payload of each topic
        self._fading: list[str] = []  # vanished activities, one of which may still be on show
        self._belief: Belief | None = None
        self._blind_since: float | None = None
        self._confidence_time = -inf
        self._adopt_activities()

    def follow(self, turn: Turn) -> None:
        self._belief = belief = turn.belief
        self._select.follow(turn)
        moved = self._steady.follow(self._host.config.home, turn.readings, belief)
        if moved:
            self._host.checkpoint_this_turn()
        if not belief.posterior:
            self._follow_outage(belief.time)
        else:
            if moved or self._blind_since is not None:
                self._blind_since = None
                self._show_switches()
            self._show_activity(belief)

    def connected(self) -> None:
        self._announce()
        for topic, payload in self._shown.items():
            self._host.publish(topic, payload)
        if self._blind_since is None:
            self._show_switches()
        self._select.show()

    def hear(self, topic: str, payload: bytes, *, retained: bool) -> None:
        if retained:  # an old command would be obeyed again at every connection
            return
        if topic == self._topics.birth:
            if payload == b"online":
                self.connected()
        elif topic == self._topics.retrain:
            if payload.decode() != PRESS:
                raise ValueError(f"the retrain button sends {PRESS}")
            Documents(self._host.database).put(RETRAIN_REQUEST)
        elif self._belief:
            self._select.choose(payload.decode(), self._belief.time)

    def refresh(self) -> None:
        if self._adopt_activities():
            self._select.drop_if_vanished()
            self._host.checkpoint_this_turn()
            self.connected()

    def checkpoint(self) -> bytes:
        return _MEMORY.dump_json(_Memory(self._steady, self._select.label, self._retired))

    def _adopt_activities(self) -> bool:
        """Say whether the list changed."""
        before, activities = tuple(self._steady.switches), self._host.activities
        self._steady.adopt(activities, self._host.meanings)
        self._fading = [name for name in dict.fromkeys([*self._fading, *before]) if name not in activities]
        self._retired = sorted({*self._retired, *before} - set(activities))
        for name in self._fading:
            self._shown[self._topics.steady(name)] = ""  # clears the retained message
        return before != activities

    def _announce(self) -> None:
        activities = self._host.activities
        message = discovery_message(
            self._host.config, activities, reportable=[*activities, *self._fading], retired=self._retired
        )
        self._host.publish(self._topics.discovery, message)

    def _show(self, topic: str, payload: str) -> bool:
        """Publish if it is news, and say whether it was."""
        if is_news := self._shown.get(topic) != payload:
            self._shown[topic] = payload
            self._host.publish(topic, payload)
        return is_news

    def _show_switches(self) -> None:
        for name, switch in self._steady.switches.items():
            self._show(self._topics.steady(name), "ON" if switch.on else "OFF")

    def _show_activity(self, belief: Belief) -> None:
        changed = self._show(self._topics.activity, belief.activity)
        if changed or abs(belief.time - self._confidence_time) >= _CONFIDENCE_SECONDS:
            percent = _CONFIDENCE_STEP_PERCENT * round(100 * belief.confidence / _CONFIDENCE_STEP_PERCENT)
            if self._show(self._topics.confidence, str(percent)):
                self._confidence_time = belief.time
        if self._fading:
            self._fading = []
            self._announce()

    def _follow_outage(self, now: float) -> None:
        if self._blind_since is None:
            self._blind_since = now
        if now - self._blind_since >= _OUTAGE_GRACE_SECONDS and self._show(self._topics.activity, NO_VALUE):
            for topic in (self._topics.confidence, *map(self._topics.steady, self._steady.switches)):
                self._show(topic, NO_VALUE)
