"""What has been learned about a home, and the file that holds it."""

import os
import tempfile
import zlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self
from zoneinfo import ZoneInfo

import numpy as np

from streamhmm.errors import UserError
from streamhmm.home import BuiltIn, Home, Kind, Room, Sensor
from streamhmm.recognition.packing import Array, pack, unpack
from streamhmm.recognition.states import CONTEXTS, HOURS, OUTCOMES, PHASES

SIGNATURE = b"streamhmm model\n"
VERSION = 1


@dataclass(frozen=True, eq=False)
class Model:
    home: Home
    activities: tuple[str, ...]
    meanings: Mapping[str, BuiltIn]  # of every activity that has one, the built-in names included
    moves: Array  # (state, next state): probabilities over the whole day
    timing: Array  # (hour, state): how much likelier than usual it is to enter the state
    emissions: Array  # (sensor, state, context, outcome): probabilities

    def __post_init__(self) -> None:
        states = len(self.activities) * PHASES
        shapes = (states, states), (HOURS, states), (len(self.home.sensors), states, CONTEXTS, OUTCOMES)
        if (self.moves.shape, self.timing.shape, self.emissions.shape) != shapes:
            raise ValueError("its tables do not match its sensors and activities")

    @cached_property
    def transitions(self) -> Array:
        """(hour, state, next state)"""
        entering = np.where(np.eye(len(self.moves), dtype=bool), 1, self.timing[:, None, :])
        weights: Array = self.moves * entering
        weights /= weights.sum(axis=2, keepdims=True)
        return weights

    @cached_property
    def usual(self) -> Array:
        """The share of time spent in each state, in the long run."""
        shares: Array = np.linalg.matrix_power(self.moves, 2**14).mean(axis=0)
        return shares

    @cached_property
    def fingerprint(self) -> int:
        return zlib.crc32(self.to_bytes())

    def to_bytes(self) -> bytes:
        facts = {
            "version": VERSION,
            "zone": self.home.zone.key,
            "sensors": {name: asdict(sensor) for name, sensor in self.home.sensors.items()},
            "activities": self.activities,
            "meanings": dict(self.meanings),
        }
        return SIGNATURE + pack(
            facts, {"moves": self.moves, "timing": self.timing, "emissions": self.emissions}
        )

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        if not data.startswith(SIGNATURE):
            raise UserError("this is not a streamhmm model; `streamhmm train` makes one")
        try:
            facts, arrays = unpack(data.removeprefix(SIGNATURE))
            if facts["version"] > VERSION:
                raise UserError("this model was made by a newer streamhmm; upgrade, or train it again")
            meanings = {name: BuiltIn(meaning) for name, meaning in facts["meanings"].items()}
            sensors = {name: _sensor(**fields) for name, fields in facts["sensors"].items()}
            home = Home(ZoneInfo(facts["zone"]), sensors, meanings)
            return cls(home, tuple(facts["activities"]), meanings, **arrays)
        except (ValueError, KeyError, TypeError) as error:
            raise UserError(f"this model is damaged: {error}") from None


def _sensor(kind: str, room: str | None, formerly: list[str], **others: Any) -> Sensor:
    return Sensor(Kind(kind), Room(room) if room else None, formerly=tuple(formerly), **others)


def load_model(path: Path) -> Model:
    try:
        return Model.from_bytes(path.read_bytes())
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None
    except UserError as error:
        raise UserError(f"{path}: {error}") from None


def save_model(model: Model, path: Path) -> None:
    """All or nothing, and private: a model tells when its home is usually empty."""
    try:
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, "model")
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                file.write(model.to_bytes())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None
