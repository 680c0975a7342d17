"""A home's library of routines: as many kinds of day as its past supports, and today against that past."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from statistics import median
from typing import NamedTuple
from zoneinfo import ZoneInfo

import numpy as np

from streamhmm.home import HOUR, MINUTE, Episode, day_bounds, local_date
from streamhmm.routines.days import HOURS, hourly
from streamhmm.routines.kinds import Kinds, learn_kinds
from streamhmm.routines.timeline import MISSING, Floats, Integers
from streamhmm.routines.wording import describe_difference, describe_kind, name_kinds

MIN_DAYS = 7
HISTORY_DAYS = 84  # older days belong to another season

_SETTLING_SECONDS = 15 * MINUTE  # an hour is judged once its episodes can no longer change
_MAX_KINDS = 4
_MIN_DAYS_OF_A_KIND = 3
_FOLDS = 5
# Another kind must explain held-out days better by this many nats a day, beyond a standard error.
_MIN_GAIN = 0.3
_TIE_NATS = 0.5
_RARE_SHARE = 0.2  # of such days of the week, at that hour
# An unusual day is stranger than nearly all others, far stranger than a typical one, and has rare hours.
_UNUSUAL_SHARE = 0.98
_UNUSUAL_NATS = 8.0
_UNUSUAL_HOURS = 4
MIN_DAYS_TO_JUDGE = 14  # two of each day of the week


class Today(NamedTuple):
    kind: str  # such as "weekday out"
    description: str  # of that kind, with its times
    probability: float  # of that kind
    unusualness: float  # the share of past days that were more ordinary over the same hours
    unusual: bool  # rare enough for an alert
    reason: str  # what differs most from the usual; empty if nothing does


class Routines(NamedTuple):
    kinds: Kinds
    past_surprises: Floats  # (day, hour), each under kinds learned without that day

    @property
    def names(self) -> list[str]:
        return name_kinds(self.kinds.usual, self.kinds.weekday_counts)

    @property
    def day_groups(self) -> list[int]:
        """For Monday to Sunday, the kind that it usually is; or the most common kind if it varies."""
        counts = self.kinds.weekday_counts
        regular = counts.max(axis=0) > 0.6 * counts.sum(axis=0) + 0.5
        groups: list[int] = np.where(regular, counts.argmax(axis=0), 0).tolist()
        return groups

    def today(
        self, episodes: Sequence[Episode], meanings: Mapping[str, str], zone: ZoneInfo, now: float
    ) -> Today:
        today = local_date(now, zone)
        days = hourly(episodes, meanings, [today], zone, now - _SETTLING_SECONDS)
        (posterior,), (surprises,) = self.kinds.follow(days, np.array([today.weekday()]))
        kind, surprise = int(posterior.argmax()), surprises.sum()
        past = self.past_surprises[:, days[0] != MISSING].sum(axis=1)
        share = float(np.mean(past < surprise - _TIE_NATS))
        usual = np.tensordot(self.kinds.priors[:, today.weekday()], self.kinds.usual, axes=1)
        rare = (days[0] != MISSING) & (usual[np.arange(HOURS), days[0]] < _RARE_SHARE)
        excess = surprise - median(past)  # numpy's would load its masked arrays into the daemon
        reason = describe_difference(np.where(rare, days[0], MISSING), usual)
        is_strange = share >= _UNUSUAL_SHARE and excess >= _UNUSUAL_NATS and rare.sum() >= _UNUSUAL_HOURS
        return Today(
            self.names[kind],
            describe_kind(self.kinds.usual[kind]),
            float(posterior[kind]),
            share,
            bool(is_strange and reason and len(past) >= MIN_DAYS_TO_JUDGE),
            reason,
        )


def next_review(now: float, zone: ZoneInfo) -> float:
    """When `Routines.today` can next change: as another hour settles, or at midnight."""
    midnight, next_midnight = day_bounds(local_date(now, zone), zone)
    return min(now + HOUR - (now - midnight - _SETTLING_SECONDS) % HOUR, next_midnight)


def learn_routines(
    episodes: Sequence[Episode], meanings: Mapping[str, str], zone: ZoneInfo, now: float
) -> Routines | None:
    """From the days before today that are mostly known. None until there are MIN_DAYS of them."""
    dates = [local_date(now, zone) - timedelta(ago) for ago in range(HISTORY_DAYS, 0, -1)]
    days = hourly(episodes, meanings, dates, zone, now)
    known = (days != MISSING).sum(axis=1) > HOURS / 2
    days, weekdays = days[known], np.array([day.weekday() for day in dates])[known]
    if len(days) < MIN_DAYS:
        return None
    best = Routines(learn_kinds(days, weekdays, 1), _held_out_surprises(days, weekdays, 1))
    for count in range(2, _MAX_KINDS + 1):
        rival = Routines(learn_kinds(days, weekdays, count), _held_out_surprises(days, weekdays, count))
        if not _is_better(rival, best):
            break
        best = rival
    return best


def _held_out_surprises(days: Integers, weekdays: Integers, count: int) -> Floats:
    """An hour lost to an outage is given that hour's mean, so that it makes its day no more ordinary."""
    surprises = np.empty(days.shape)
    for fold in range(_FOLDS):
        held = np.arange(len(days)) % _FOLDS == fold
        _, surprises[held] = learn_kinds(days[~held], weekdays[~held], count).follow(
            days[held], weekdays[held]
        )
    known = days != MISSING
    return np.where(known, surprises, surprises.sum(axis=0) / known.sum(axis=0).clip(1))


def _is_better(rival: Routines, best: Routines) -> bool:
    gains = (best.past_surprises - rival.past_surprises).sum(axis=1)
    return bool(
        gains.mean() - gains.std() / np.sqrt(len(gains)) > _MIN_GAIN
        and rival.kinds.weekday_counts.sum(axis=1).min() >= _MIN_DAYS_OF_A_KIND
        and len(set(rival.names)) == len(rival.names)
    )
