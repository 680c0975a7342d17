"""Publishes the kind of day that today resembles, and the forecast."""

import json
from collections.abc import Mapping
from math import inf
from typing import Any

from streamhmm.daemon.follower import Follower, Host, Turn
from streamhmm.home import HOUR, MINUTE, Belief
from streamhmm.routines import Forecast, Today, next_review
from streamhmm.storage.habits import Habits

# Home Assistant records each new forecast, so they are rationed.
_FORECAST_SECONDS = 5 * MINUTE
_FORECAST_AFTER_CHANGE_SECONDS = MINUTE


class RoutinesFollower(Follower):
    name = "routines"

    def __init__(self, host: Host, checkpoint: bytes | None) -> None:
        self._host = host
        self._habits = Habits(host.database)
        self._published: dict[str, str] = {}
        self._review_at = -inf
        self._forecast_time = -inf
        self._forecast_activity = ""
        self._blind_since: float | None = None

    def follow(self, turn: Turn) -> None:
        belief = turn.belief
        if not 0 < self._review_at - belief.time <= HOUR:  # further off means that the clock was set back
            self._review_at = next_review(belief.time, self._host.config.home.zone)
            today = self._habits.today(belief.time)
            self._publish("routine", today._asdict() if today else dict.fromkeys(Today._fields))
        if self._is_forecast_due(belief):
            self._forecast_time, self._forecast_activity = belief.time, belief.activity
            forecast = self._habits.forecast(belief)
            self._publish("forecast", forecast._asdict() if forecast else dict.fromkeys(Forecast._fields))

    def connected(self) -> None:
        for topic, payload in self._published.items():
            self._host.publish(topic, payload)

    def refresh(self) -> None:
        self._review_at = self._forecast_time = -inf

    def _is_forecast_due(self, belief: Belief) -> bool:
        if belief.posterior:
            self._blind_since = None
        elif self._blind_since is None:
            self._blind_since = belief.time
        # The last forecast stands through the moment's outage that comes with each restart.
        if self._blind_since is not None and belief.time - self._blind_since < _FORECAST_SECONDS:
            return False
        changed = belief.activity != self._forecast_activity
        wait = _FORECAST_AFTER_CHANGE_SECONDS if changed else _FORECAST_SECONDS
        return abs(belief.time - self._forecast_time) >= wait

    def _publish(self, leaf: str, document: Mapping[str, Any]) -> None:
        topic, payload = self._host.config.topic(leaf), json.dumps(_rounded(document))
        if self._published.get(topic) != payload:
            self._published[topic] = payload
            self._host.publish(topic, payload)


def _rounded(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _rounded(item) for key, item in value.items()}
    return round(value, 2) if isinstance(value, float) else value
