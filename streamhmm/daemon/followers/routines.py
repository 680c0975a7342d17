"""Publishes the kind of day that today resembles, and the forecast."""

import json
from collections.abc import Mapping
from math import inf
from typing import Any

from streamhmm.daemon.follower import Follower, Host, Turn
from streamhmm.home import MINUTE, Belief
from streamhmm.routines import Forecast, Today, review_number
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
        self._review: int | None = None
        self._forecast_time = -inf
        self._forecast_activity = ""

    def follow(self, turn: Turn) -> None:
        belief = turn.belief
        if self._review != review_number(belief.time):
            self._review = review_number(belief.time)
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
        self._review, self._forecast_time = None, -inf

    def _is_forecast_due(self, belief: Belief) -> bool:
        if not belief.posterior and self._forecast_activity != belief.activity:
            # The last forecast stands through the moment's outage that comes with each restart.
            self._forecast_time, self._forecast_activity = belief.time, belief.activity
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
