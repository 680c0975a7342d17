"""What the kinds of sensors say was going on, by rules too simple to drift as a learned model can."""

from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import pairwise
from statistics import fmean, harmonic_mean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamhmm.home import MINUTE, BuiltIn, Episode, Home, Kind, Label, Reading, Room, State
from streamhmm.retraining.material import Stretch

Mask = NDArray[np.bool_]  # one entry a minute

_CHATTERING = 0.4  # of minutes with a change: such a sensor proves nothing
_STUCK = 0.75  # of minutes on: the same for its level
_DOUBT = 20  # right minutes credited to every model, so that a handful of real ones cannot sway the mark
_LONG_SILENCE = 30  # minutes
_ANYWHERE = frozenset({*Room, None})


class _Hint(NamedTuple):
    sure: Mask  # it was very likely going on
    possible: Mask  # it may have been


class Implied:
    """Labels outrank these rules, so labelled minutes are left out."""

    def __init__(
        self, home: Home, stretches: Sequence[Stretch], readings: Iterable[Reading], labels: Sequence[Label]
    ) -> None:
        self._minutes = np.concatenate([np.arange(start // MINUTE, end / MINUTE) for start, end in stretches])
        self._sensors = {name: sensor for name, sensor in home.sensors.items() if not sensor.pets}
        self._changed = {name: self._nothing() for name in home.sensors}
        self._on = {name: self._nothing() for name in home.sensors}
        self._observed = self._nothing()
        self._read(readings)
        self._judged = self._observed.copy()
        for label in labels:
            self._judged[self._slice(label.start, label.end)] = False
        self._hints = self._apply_rules()
        # Where two rules fire at once, neither is believed.
        self._clear = self._judged & (sum(hint.sure.astype(int) for hint in self._hints.values()) == 1)

    def claims(self, episodes: Iterable[Episode], meanings: Mapping[str, BuiltIn]) -> dict[BuiltIn, Mask]:
        claims = {meaning: self._nothing() for meaning in BuiltIn}
        for start, end, activity, *_ in episodes:
            if end is not None and activity in meanings:
                claims[meanings[activity]][self._slice(start, end)] = True
        return claims

    def unwitnessed(self, claims: Mapping[BuiltIn, Mask]) -> dict[BuiltIn, int]:
        """The minutes claimed for each activity of which the rules are never sure."""
        unsure = (meaning for meaning, hint in self._hints.items() if not hint.sure.any())
        return {meaning: int((claims[meaning] & self._judged).sum()) for meaning in unsure}

    def agreement(self, claims: Mapping[BuiltIn, Mask]) -> float:
        """Like a mean F1: sure minutes should be found, and impossible ones not claimed."""
        scores = []
        for meaning, (sure, possible) in self._hints.items():
            claimed, expected = claims[meaning] & self._judged, sure & self._clear
            if expected.any():
                plausible = sure | (possible & ~self._clear)
                # An edge that is a minute out is no matter of meaning.
                recall = _share(_near(claims[meaning], 1)[expected])
                precision = _share(_near(plausible, 1)[claimed])
                scores.append(harmonic_mean([recall, precision]))
        return fmean(scores) if scores else 0.0

    def _apply_rules(self) -> dict[BuiltIn, _Hint]:
        stirring = self._changes(set(Kind) - {Kind.BED, Kind.PRESENCE})
        seated = self._levels(Kind.SEAT)
        phone = self._levels(Kind.PRESENCE, stuck=1)
        food = self._changes({Kind.FRIDGE}) | self._changes({Kind.CUPBOARD, Kind.APPLIANCE}, {Room.KITCHEN})
        toilet = self._changes({Kind.TOILET})
        shower = self._changes({Kind.SHOWER}) | self._levels(Kind.SHOWER)
        basin = self._changes({Kind.SINK}, _ANYWHERE - {Room.KITCHEN})
        bathroom = _near(toilet | shower | basin | self._changes(set(Kind), {Room.BATHROOM, Room.TOILET}), 4)
        return {
            BuiltIn.SLEEPING: _Hint(self._levels(Kind.BED) & ~_near(stirring, 15), ~stirring),
            BuiltIn.AWAY: _Hint(self._between_exits(stirring) & ~phone, ~stirring & ~phone),
            BuiltIn.COOKING: _Hint(food, _near(food | self._changes(set(Kind), {Room.KITCHEN}), 10)),
            BuiltIn.TOILETING: _Hint(toilet, bathroom),
            BuiltIn.SHOWERING: _Hint(shower, bathroom),
            BuiltIn.GROOMING: _Hint(basin & ~_near(toilet | shower, 2), bathroom),
            BuiltIn.RELAXING: _Hint(seated, _near(seated, 5)),
        }

    def _between_exits(self, stirring: Mask) -> Mask:
        """Long silences with the entrance at either end."""
        door = _near(self._changes({Kind.ENTRANCE}), 1)
        out, signs = self._nothing(), np.flatnonzero(stirring)
        for before, after in pairwise(signs):
            out[before + 1 : after] = after - before > _LONG_SILENCE and door[before] and door[after]
        return out

    def _changes(self, kinds: Container[Kind], rooms: Container[Room | None] = _ANYWHERE) -> Mask:
        names = (name for name, s in self._sensors.items() if s.kind in kinds and s.room in rooms)
        return self._any((self._changed[name] for name in names), _CHATTERING)

    def _levels(self, kind: Kind, stuck: float = _STUCK) -> Mask:
        return self._any((self._on[name] for name, s in self._sensors.items() if s.kind is kind), stuck)

    def _any(self, masks: Iterable[Mask], most: float) -> Mask:
        """Leaves out those that hold for more than that share of the time."""
        found = self._nothing()
        for mask in masks:
            if mask.sum() <= most * self._observed.sum():
                found |= mask
        return found

    def _read(self, readings: Iterable[Reading]) -> None:
        last: dict[str, Reading] = {}
        for reading in readings:
            since, sensor, was = last.get(reading.sensor, reading._replace(state=State.UNAVAILABLE))
            last[sensor] = reading
            if was is not State.UNAVAILABLE:
                lasted = self._slice(since, reading.time)
                self._observed[lasted] = True
                self._on[sensor][lasted] = was is State.ON
                if reading.state not in (was, State.UNAVAILABLE):
                    self._changed[sensor][self._minutes.searchsorted(reading.time // MINUTE)] = True

    def _slice(self, start: float, end: float) -> slice:
        """The minutes whose middles lie in the stretch."""
        return slice(*self._minutes.searchsorted((start / MINUTE - 0.5, end / MINUTE - 0.5)))

    def _nothing(self) -> Mask:
        return np.zeros(len(self._minutes), dtype=bool)


def _share(right: Mask) -> float:
    return float(right.sum() + _DOUBT) / (len(right) + _DOUBT)


def _near(mask: Mask, minutes: int) -> Mask:
    return np.convolve(mask, np.ones(2 * minutes + 1))[minutes : minutes + len(mask)] > 0
