"""Routines for a replay, which has no retraining to learn them."""

from collections.abc import Iterable, Mapping
from math import inf
from zoneinfo import ZoneInfo

from streamhmm.home import DAY, Episode, day_bounds, local_date
from streamhmm.routines.library import HISTORY_DAYS, Routines, Today, learn_routines, next_review


class DayWatch:
    """Judges each day against earlier days only."""

    def __init__(self, zone: ZoneInfo, meanings: Mapping[str, str]) -> None:
        self._zone = zone
        self._meanings = meanings
        self._past: dict[float, Episode] = {}  # by start, so that an episode's end replaces its opening
        self._recent: dict[float, Episode] = {}
        self._routines: Routines | None = None
        self._midnight = -inf
        self._learned_at = -inf
        self._review_at = -inf
        self._today: Today | None = None

    def follow(self, episodes: Iterable[Episode], now: float) -> Today | None:
        for episode in episodes:
            self._past[episode.start] = self._recent[episode.start] = episode
        if now >= self._midnight:
            self._begin_day(now)
        if self._routines and now >= self._review_at:
            self._review_at = next_review(now, self._zone)
            self._today = self._routines.today([*self._recent.values()], self._meanings, self._zone, now)
        return self._today

    def _begin_day(self, now: float) -> None:
        start, self._midnight = day_bounds(local_date(now, self._zone), self._zone)
        self._recent = _since(self._recent, start)
        # One more day matters less as they mount up, and learning is what a long replay would wait for.
        known_days = len(self._routines.past_surprises) if self._routines else 0
        if now - self._learned_at >= known_days * DAY / 4:
            self._learned_at = now
            self._past = _since(self._past, start - HISTORY_DAYS * DAY)
            self._routines = learn_routines([*self._past.values()], self._meanings, self._zone, now)
            self._today = None


def _since(episodes: dict[float, Episode], time: float) -> dict[float, Episode]:
    return {start: episode for start, episode in episodes.items() if (episode.end or inf) > time}
