"""What subscribers get: states at once or not at all, and episodes from disk, however late."""

import json
import logging
from collections import deque

from paho.mqtt.client import MQTTMessageInfo

from streamhmm.config import Config
from streamhmm.home import Belief, Episode, format_time
from streamhmm.storage.database import Database
from streamhmm.storage.outbox import Outbox
from streamhmm.transports.mqtt import MqttSource

log = logging.getLogger(__name__)

LETTERS_IN_FLIGHT = 100
_to_json = json.JSONEncoder(separators=(",", ":")).encode


class Publishing:
    """Gathers a turn's messages, to be sent once the turn has been committed."""

    def __init__(self, config: Config, database: Database, broker: MqttSource | None) -> None:
        self._config = config
        self._zone = config.home.zone
        self._broker = broker
        self._outbox = Outbox(database)
        self._states: list[str] = []
        self._fleeting: list[tuple[str, str, bool]] = []
        self._in_flight: deque[tuple[int, MQTTMessageInfo]] = deque()
        self._sent_through = 0
        self._has_letters = True

    def add(self, topic: str, payload: str, *, retain: bool = True) -> None:
        self._fleeting.append((topic, payload, retain))

    def add_durably(self, topic: str, payload: str) -> None:
        if self._broker:
            self._outbox.add(topic, payload)
            self._has_letters = True

    def add_state(self, belief: Belief) -> None:
        state = {
            "time": format_time(belief.time, self._zone),
            "activity": belief.activity,
            "confidence": round(belief.confidence, 8),
            "posterior": {activity: round(chance, 8) for activity, chance in belief.posterior.items()},
            "reasons": belief.reasons,
        }
        self._states.append(_to_json(state))

    def add_episode(self, episode: Episode) -> None:
        start = format_time(episode.start, self._zone)
        end = None if episode.end is None else format_time(episode.end, self._zone)
        if self._broker is None:
            log.info("%s from %s%s", episode.activity, start, f" to {end}" if end else "")
        told = {
            "id": episode.id,
            "activity": episode.activity,
            "start": start,
            "end": end,
            "confidence": round(episode.confidence, 3),
            "reasons": episode.reasons,
        }
        self.add_durably(self._config.topic("episode"), _to_json(told))

    def strike_off_delivered(self) -> None:
        delivered = 0
        while self._in_flight and not self._in_flight[0][1].rc and self._in_flight[0][1].is_published():
            delivered, _ = self._in_flight.popleft()
        if delivered:
            self._outbox.remove_through(delivered)

    def start_over(self) -> None:
        """Whatever a lost connection had not confirmed is sent again."""
        self.strike_off_delivered()
        self._in_flight.clear()
        self._sent_through, self._has_letters = 0, True

    def send_states(self) -> None:
        states, self._states = self._states, []
        if self._broker:
            for state in states:
                self._broker.publish(self._config.topic("state"), state, retain=True)

    def send(self) -> None:
        self.send_states()
        fleeting, self._fleeting = self._fleeting, []
        if self._broker is None:
            return
        for topic, payload, retain in fleeting:
            self._broker.publish(topic, payload, retain=retain)
        if self._has_letters and (room := LETTERS_IN_FLIGHT - len(self._in_flight)):
            letters = self._outbox.after(self._sent_through, room)
            for letter in letters:
                if (delivery := self._broker.publish(letter.topic, letter.payload, qos=1)) is None:
                    return
                self._in_flight.append((letter.id, delivery))
                self._sent_through = letter.id
            self._has_letters = len(letters) == room

    @property
    def is_backed_up(self) -> bool:
        return len(self._in_flight) == LETTERS_IN_FLIGHT
