"""Kinds of day, each a hidden Markov model with a state for every hour of its timetable.

A state can be repeated or skipped, so a day that runs an hour early or late still fits its kind.
"""

from typing import NamedTuple

import numpy as np

from streamhmm.hmm import CategoricalHMM, Pseudocounts, Sequences
from streamhmm.routines.days import HOURS, Doing, one_hot
from streamhmm.routines.timeline import MISSING, Floats, Integers

_SLIP = 0.04  # the chance that an hour is repeated, and that one is skipped, before any days are seen
_PRIOR_SLIP_DAYS = 20.0
_PRIOR_DOING_DAYS = 0.1  # for each of Doing, in each hour
_PRIOR_WEEKDAY_DAYS = 0.5
_SORTING_STARTS = 12
_SORTING_ROUNDS = 10

_START = np.eye(HOURS)[0]
_TRANSITIONS = _SLIP * np.eye(HOURS) + (1 - 2 * _SLIP) * np.eye(HOURS, k=1) + _SLIP * np.eye(HOURS, k=2)
_TRANSITIONS /= _TRANSITIONS.sum(axis=1, keepdims=True)


class Kinds(NamedTuple):
    """The first axis of each array is the kind, the most common first."""

    transitions: Floats
    emissions: Floats
    usual: Floats  # (kind, hour, Doing): shares by the wall clock, which the states only roughly follow
    weekday_counts: Floats  # (kind, weekday)

    @property
    def priors(self) -> Floats:
        """(kind, weekday): its chance before the day begins."""
        shares = self.weekday_counts.sum(axis=1, keepdims=True) / self.weekday_counts.sum()
        weights = self.weekday_counts + len(shares) * _PRIOR_WEEKDAY_DAYS * shares
        priors: Floats = weights / weights.sum(axis=0)
        return priors

    def follow(self, days: Integers, weekdays: Integers) -> tuple[Floats, Floats]:
        """Each day's probability of each kind; and each hour's surprise, given those before it, in nats."""
        models = [
            CategoricalHMM(_START, *arrays) for arrays in zip(self.transitions, self.emissions, strict=True)
        ]
        packed = sequences(days)
        forward = np.array([model.forward(packed).log_weights for model in models])
        # (kind, day, hour): the log-probability of the kind and the day's hours so far
        joint = _log_sum(forward, axis=2).reshape(-1, *days.shape) + np.log(self.priors)[:, weekdays, None]
        so_far = _log_sum(joint, axis=0)
        return np.exp(joint[..., -1] - so_far[:, -1]).T, -np.diff(so_far, prepend=0)


def learn_kinds(days: Integers, weekdays: Integers, count: int) -> Kinds:
    """At most `count` kinds, from (day, hour) symbols."""
    kind_of = _sort_days(days, count)
    groups = sorted((kind_of == kind for kind in np.unique(kind_of)), key=np.sum, reverse=True)
    models = [refined(timetable(days[group]), days[group]) for group in groups]
    return Kinds(
        np.array([model.transitions for model in models]),
        np.array([model.emissions for model in models]),
        np.array([_shares(one_hot(days[group]).sum(axis=0)) for group in groups]),
        np.array([np.bincount(weekdays[group], minlength=7) for group in groups], dtype=np.float64),
    )


def timetable(days: Integers) -> CategoricalHMM:
    """The clock says nearly which state each hour is in, so Baum-Welch can start from plain counts."""
    return CategoricalHMM(_START, _TRANSITIONS, _shares(one_hot(days).sum(axis=0)))


def refined(model: CategoricalHMM, days: Integers) -> CategoricalHMM:
    prior = Pseudocounts(transitions=_PRIOR_SLIP_DAYS * _TRANSITIONS, emissions=_PRIOR_DOING_DAYS)
    return model.fit(sequences(days), max_iterations=10, tolerance=0.1, pseudocounts=prior).model


def sequences(days: Integers) -> Sequences:
    return Sequences([None if symbol == MISSING else symbol for symbol in day] for day in days.tolist())


def _sort_days(days: Integers, count: int) -> Integers:
    """The kind of each day, by the best of several seeded runs of EM on a mixture of hourly tables."""
    marks = one_hot(days).reshape(len(days), -1).astype(np.float64)
    membership = np.random.default_rng(0).dirichlet(np.full(count, 0.3), (_SORTING_STARTS, len(days)))
    for _ in range(_SORTING_ROUNDS):
        counts = (marks.T @ membership).transpose(0, 2, 1).reshape(-1, count, HOURS, len(Doing))
        tables = np.log(_shares(counts)).reshape(_SORTING_STARTS, count, -1)
        scores = marks @ tables.transpose(0, 2, 1) + np.log(membership.sum(axis=1, keepdims=True) + 1)
        totals = _log_sum(scores, axis=2)[..., None]
        membership = np.exp(scores - totals)
    kind_of: Integers = membership[totals.sum(axis=(1, 2)).argmax()].argmax(axis=1)
    return kind_of


def _shares(counts: Floats | Integers) -> Floats:
    padded = counts + _PRIOR_DOING_DAYS
    shares: Floats = padded / padded.sum(axis=-1, keepdims=True)
    return shares


def _log_sum(logs: Floats, axis: int) -> Floats:
    # A day is 24 hours, none much less likely than 1 in 1,000, so its probability cannot underflow.
    totals: Floats = np.log(np.exp(logs).sum(axis=axis))
    return totals
