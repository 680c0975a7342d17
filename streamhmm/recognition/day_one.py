"""A model written down from each sensor's kind and room, for a home with no history."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from streamhmm.home import BuiltIn, Home
from streamhmm.recognition import cues
from streamhmm.recognition.cues import Habit
from streamhmm.recognition.model import Model
from streamhmm.recognition.packing import Array
from streamhmm.recognition.roles import Channel, Role, channels_of, role_of
from streamhmm.recognition.states import (
    AT_REST,
    CONTEXTS,
    FIRST,
    HELD,
    HOURS,
    JUST_USED,
    LAST,
    MIDDLE,
    OUTCOMES,
    PHASES,
)

Meaning = BuiltIn | None


def day_one_model(home: Home) -> Model:
    """It has `idle`, and the built-in activities that the home's sensors can witness."""
    roles = _roles(home)
    seen = [m for m, habit in cues.HABITS.items() if m is BuiltIn.IDLE or roles.keys() & set(habit.witnesses)]
    return prior_model(home, {meaning.value: meaning for meaning in seen})


def prior_model(home: Home, activities: Mapping[str, Meaning]) -> Model:
    """What is assumed of these activities, before any is seen. The last one is `idle`."""
    meanings, roles = list(activities.values()), _roles(home)
    habits = [_habit(name, activities) for name in activities]
    tables = [
        [_emissions(channel, meaning, roles) for meaning in meanings] for channel in channels_of(home)[0]
    ]
    return Model(
        home,
        tuple(activities),
        {name: meaning for name, meaning in activities.items() if meaning},
        _moves(habits, meanings),
        np.hstack([_timing(habit) for habit in habits]),
        np.reshape(tables, (-1, len(meanings) * PHASES, CONTEXTS, OUTCOMES)),
    )


def _habit(name: str, activities: Mapping[str, Meaning]) -> Habit:
    if (meaning := activities[name]) is None:
        return cues.UNFAMILIAR
    habit = cues.HABITS[meaning]
    if name != meaning and meaning in activities:  # a lesser sort, such as a nap beside sleeping
        return Habit((), min(habit.minutes, cues.LESSER_MINUTES), habit.brief, habit.a_day / 4)
    return habit


def _roles(home: Home) -> Counter[Role]:
    return Counter(map(role_of, home.sensors.values()))


def _moves(habits: Sequence[Habit], meanings: Sequence[Meaning]) -> Array:
    count = len(habits)
    # Names that share a meaning share its episodes.
    begun = np.array(
        [h.a_day / (meanings.count(m) if m else 1) for h, m in zip(habits, meanings, strict=True)]
    )
    begun[-1] = max(begun[:-1].sum(), 1)  # every other episode is idle
    # What the home cannot witness is idle too, so with few sensors idle lasts longer.
    unseen = [h for meaning, h in cues.HABITS.items() if meaning is BuiltIn.IDLE or meaning not in meanings]
    minutes = [*(h.minutes for h in habits[:-1]), sum(h.minutes * h.a_day for h in unseen) / begun[-1]]
    moves = np.zeros((count, PHASES, count, PHASES))
    for at, habit in enumerate(habits):
        following = begun * (np.arange(count) != at) if count > 1 else begun
        following = following / following.sum()
        own, ending = moves[at, :, at], 1 / max(minutes[at], 1.5)
        own[FIRST] = 0.05, 1 - habit.brief, habit.brief / 2
        own[MIDDLE] = 0, 1 - ending, ending
        moves[at, FIRST, :, FIRST] += following * habit.brief / 2
        moves[at, LAST, :, FIRST] += following
    return np.reshape(moves / moves.sum(axis=(2, 3), keepdims=True), (count * PHASES, -1))


def _timing(habit: Habit) -> Array:
    timing = np.ones((HOURS, PHASES))
    for phase, digits in ((FIRST, habit.begins), (LAST, habit.ends)):
        if digits:
            chances = 2.0 ** np.array([int(digit) for digit in digits])
            timing[:, phase] = chances / chances.mean()
    return timing


def _emissions(channel: Channel, meaning: Meaning, roles: Counter[Role]) -> Array:
    """(phase, context, outcome)"""
    chances = _chances(channel, meaning, roles)
    holder, elsewise = cues.HOLDERS.get(channel.role, cues.NO_HOLDER)
    holds = holder is not None and meaning is holder
    # Of the changes from rest, those that leave the channel on.
    takes = np.array([0.6, 0.4, 0.05] if holds else [0.2] * PHASES)
    table = np.empty((PHASES, CONTEXTS, OUTCOMES))
    table[:, AT_REST] = np.transpose([1 - chances, chances * takes, chances * (1 - takes)])
    table[:, JUST_USED] = table[:, AT_REST]
    table[chances < cues.EXPECTED, JUST_USED] *= [1, cues.BURST, cues.BURST]
    if holds and channel.role is Role.BED:
        table[MIDDLE, JUST_USED] *= [1, cues.BACK_TO_BED, cues.BACK_TO_BED]
    if holds:
        table[:, HELD] = cues.OWN_HOLD
    else:
        stays = elsewise / 2 if meaning is BuiltIn.AWAY else elsewise
        stays = max(stays, cues.PET_STAYS) if channel.pets else stays
        table[:, HELD] = stays, 0.1 * (1 - stays), 0.9 * (1 - stays)
    if channel.role is Role.PRESENCE:
        table[:] = _presence(meaning)
    return np.asarray(table / table.sum(axis=2, keepdims=True))


def _chances(channel: Channel, meaning: Meaning, roles: Counter[Role]) -> Array:
    """That the channel changes in a step of each phase."""
    usual = cues.POTTERING[channel.role]
    if channel.role is Role.FOOD:
        usual *= min(roles[Role.FOOD] / cues.FULL_KITCHEN, 1)
    middle = usual * (cues.ABSORBED.get(meaning, cues.OCCUPIED) if meaning else 1)
    chances = np.array([usual * cues.COMING_AND_GOING, middle, usual * cues.COMING_AND_GOING])
    if meaning and channel.role in cues.CUES[meaning]:
        chances = np.array(cues.CUES[meaning][channel.role])
        witnesses = cues.HABITS[meaning].witnesses
        best = next((role for role in witnesses if role in roles), None)
        if channel.role is best and best is not witnesses[0]:
            chances[[FIRST, LAST]] = np.maximum(chances[[FIRST, LAST]], cues.SURE)
        if channel.role is Role.ENTRANCE and best is Role.PRESENCE:
            chances[[FIRST, LAST]] = 0.4  # a phone is missed some minutes after the door
    return np.maximum(chances, cues.PETS) if channel.pets else chances


def _presence(meaning: Meaning) -> Array:
    """A phone at home rules `away` out. One that is missing may only be asleep or flat, so it says less."""
    if meaning is BuiltIn.AWAY:
        gone = [[0.98, 0.001, 0.02], [0.999, 1e-5, 0.001], [0.3, 0.68, 0.02]]
        here = [[0.001, 0.001, 1], [0.001, 0.001, 1], [0.3, 0.3, 0.4]]
        return np.stack([gone, gone, here], axis=1)
    missing = 0.99 if meaning is BuiltIn.SLEEPING else 0.85
    return np.array([[missing, 0.8 * (1 - missing), 0.2 * (1 - missing)]] * 2 + [[0.995, 0.004, 0.001]])
