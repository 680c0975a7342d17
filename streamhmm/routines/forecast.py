"""What comes next, from the activity, its age, the time of day and the day of the week."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

import numpy as np
from numpy.typing import NDArray

from streamhmm.home import DAY, HOUR, MINUTE, Belief, BuiltIn, Episode
from streamhmm.routines.timeline import MISSING, Floats, Integers, Timeline

MIN_DAYS = 2

_HORIZONS = (15 * MINUTE, 60 * MINUTE)
_SLOT_SECONDS = 30 * MINUTE
_SLOTS = DAY // _SLOT_SECONDS
_SLOT_BLUR = 1.0  # in slots: what happens at eight says something of half past
# An episode settles up to 15 minutes late, so younger ones cannot be told apart.
_AGE_EDGES = np.array([15, 45, 120, 300, 480]) * MINUTE
_HALF_LIFE_SECONDS = 28 * DAY
_PRIOR_EPISODES = 2.0  # how much evidence it takes for a narrow table to outweigh the broader one
_PRIOR_OUTCOMES = 1.0


class Forecast(NamedTuple):
    next_activity: str  # leaving out idle spells
    next_probability: float
    in_15_minutes: dict[str, float]
    in_60_minutes: dict[str, float]


class Forecaster(NamedTuple):
    """The tables' first axis is the question: the next activity, then each horizon."""

    activities: NDArray[np.str_]
    day_groups: Integers  # for Monday to Sunday; days of one group share a table
    by_clock: Floats  # (question, activity, day group, slot, answer)
    by_age: Floats  # (question, activity, age, answer): factors on by_clock

    def forecast(self, belief: Belief, latest: Episode | None, zone: ZoneInfo) -> Forecast | None:
        """None in an outage, or if it was learned for another list of activities."""
        activities: list[str] = self.activities.tolist()
        if belief.posterior.keys() != set(activities):
            return None
        ages = [
            belief.time - latest.start if latest and latest.activity == name else 0 for name in activities
        ]
        weekday, slot = _clock(belief.time, zone)
        factors = self.by_age[:, np.arange(len(activities)), np.digitize(ages, _AGE_EDGES)]
        given_activity = _normalised(self.by_clock[:, :, self.day_groups[weekday], slot] * factors)
        following, soon, later = np.array([belief.posterior[name] for name in activities]) @ given_activity
        following[activities.index(belief.activity)] = 0
        return Forecast(
            activities[following.argmax()],
            float(following.max() / (following.sum() or 1)),
            dict(zip(activities, soon.tolist(), strict=True)),
            dict(zip(activities, later.tolist(), strict=True)),
        )


class _Minutes(NamedTuple):
    """Each minute of the past, as seen at the time."""

    activity: Integers
    day_group: Integers
    slot: Integers
    age: Integers
    weight: Floats


def learn_forecaster(
    episodes: Sequence[Episode],
    activities: Sequence[str],
    meanings: Mapping[str, BuiltIn],
    zone: ZoneInfo,
    now: float,
    day_groups: Sequence[int],
) -> Forecaster | None:
    """None until there are MIN_DAYS of episodes."""
    timeline = Timeline(episodes, {name: code for code, name in enumerate(activities)}, now)
    slot_starts = np.arange((episodes[0].start if episodes else now) // HOUR * HOUR, now, _SLOT_SECONDS)
    # An outage can last years, as between imported history and the first run.
    first, last = timeline.runs_at(slot_starts), timeline.runs_at(slot_starts + _SLOT_SECONDS)
    slot_starts = slot_starts[(first != last) | (timeline.codes[first] != MISSING)]
    times = (slot_starts[:, None] + np.arange(MINUTE / 2, _SLOT_SECONDS, MINUTE)).ravel()
    runs = timeline.runs_at(times)
    known = timeline.codes[runs] != MISSING
    if known.sum() * MINUTE < MIN_DAYS * DAY:
        return None
    clocks = np.array([_clock(start, zone) for start in slot_starts])
    weekdays, slots = clocks.repeat(_SLOT_SECONDS // MINUTE, axis=0)[known].T
    times, runs = times[known], runs[known]
    minutes = _Minutes(
        timeline.codes[runs],
        np.array(day_groups)[weekdays],
        slots,
        np.digitize(times - timeline.starts[runs], _AGE_EDGES),
        0.5 ** ((times[-1] - times) / _HALF_LIFE_SECONDS),
    )
    idle = [code for code, name in enumerate(activities) if meanings.get(name) is BuiltIn.IDLE]
    answers = [_following(timeline, idle)[runs], *(timeline.codes_at(times + ahead) for ahead in _HORIZONS)]
    # The minutes of one episode in one hour tell much the same story, so they count as one.
    per_episode = np.clip(
        np.bincount(minutes.activity, minlength=len(activities))
        / np.bincount(timeline.codes[timeline.codes != MISSING], minlength=len(activities)).clip(1),
        1,
        HOUR / MINUTE,
    )
    tables = [_tables(minutes, answer, per_episode, max(day_groups) + 1) for answer in answers]
    by_clock, by_age = map(np.array, zip(*tables, strict=True))
    return Forecaster(np.array(activities), np.array(day_groups), by_clock, by_age)


def _clock(time: float, zone: ZoneInfo) -> tuple[int, int]:
    """The weekday and the slot."""
    moment = datetime.fromtimestamp(time, zone)
    return moment.weekday(), (moment.hour * HOUR + moment.minute * MINUTE) // _SLOT_SECONDS


def _following(timeline: Timeline, idle: Sequence[int]) -> Integers:
    """For each run, the first later activity that is neither idle nor its own."""
    codes: list[int] = timeline.codes.tolist()
    following = np.empty_like(timeline.codes)
    nearest = second_nearest = MISSING
    for run, code in reversed(list(enumerate(codes))):
        following[run] = second_nearest if code == nearest else nearest
        if code not in idle and code != nearest:
            nearest, second_nearest = code, nearest
    return following


def _tables(minutes: _Minutes, answers: Integers, per_episode: Floats, groups: int) -> tuple[Floats, Floats]:
    """Count the answers. Each table leans on a broader one where it has seen little."""
    size, answered = len(per_episode), answers != MISSING
    activity, day_group, slot, age, weight = (column[answered] for column in minutes)
    counts = np.zeros((size, groups, _SLOTS, len(_AGE_EDGES) + 1, size))
    np.add.at(counts, (activity, day_group, slot, age, answers[answered]), weight)
    counts /= per_episode[:, None, None, None, None]

    blurred = np.einsum("st,agtb->agsb", _blur(), counts.sum(axis=3))
    any_activity = np.einsum("a,agsb->sb", per_episode, blurred)
    overall = _normalised(any_activity.sum(axis=0) + 1)
    timeliness = _shrunk(any_activity / (HOUR / MINUTE), overall) / overall
    by_activity = _shrunk(counts.sum(axis=(1, 2, 3)), overall)
    by_slot = _shrunk(blurred.sum(axis=1), _normalised(by_activity[:, None] * timeliness))
    by_clock = _shrunk(blurred, by_slot[:, None]) if groups > 1 else by_slot[:, None]

    # Age mostly follows from the clock, so it gets only what the clock leaves unexplained.
    expected = np.einsum("agse,agsb->aeb", counts.sum(axis=4), by_clock)
    return by_clock, (counts.sum(axis=(1, 2)) + _PRIOR_OUTCOMES) / (expected + _PRIOR_OUTCOMES)


def _blur() -> Floats:
    apart = np.abs(np.subtract.outer(np.arange(_SLOTS), np.arange(_SLOTS)))
    weights: Floats = np.exp(-0.5 * (np.minimum(apart, _SLOTS - apart) / _SLOT_BLUR) ** 2)
    return weights


def _shrunk(counts: Floats, broader: Floats) -> Floats:
    return _normalised(counts + _PRIOR_EPISODES * broader)


def _normalised(weights: Floats) -> Floats:
    shares: Floats = weights / weights.sum(axis=-1, keepdims=True)
    return shares
