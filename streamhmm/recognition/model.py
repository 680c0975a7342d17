"""What has been learned about a home, and the file that holds it."""

import json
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
from streamhmm.recognition.features import feature_count
from streamhmm.recognition.packing import Array, pack, unpack
from streamhmm.recognition.roles import channels_of
from streamhmm.recognition.scorer import Network
from streamhmm.recognition.states import CONTEXTS, HOURS, MIDDLE, MISSING, OUTCOMES, PHASES

SIGNATURE = b"streamhmm model\n"
VERSION = 1


@dataclass(frozen=True, eq=False)
class Model:
    home: Home
    activities: tuple[str, ...]  # `idle` comes last
    meanings: Mapping[str, BuiltIn]  # of every activity that has one, the built-in names included
    moves: Array  # (state, next state): probabilities over the whole day
    timing: Array  # (hour, state): how much likelier than usual it is to enter the state
    emissions: Array  # (channel, state, context, outcome): probabilities
    # A model that has seen a few days also has two classifiers, for beliefs and for episodes.
    live: Network | None = None
    hindsight: Network | None = None
    labelled: float = 0.0  # the share of the time they learned from that had labels

    def __post_init__(self) -> None:
        states = len(self.activities) * PHASES
        shapes = [
            (states, states),
            (HOURS, states),
            (len(channels_of(self.home)[0]), states, CONTEXTS, OUTCOMES),
        ]
        for network, hindsight in ((self.live, False), (self.hindsight, True)):
            if network:
                features, hidden = feature_count(len(self.home.sensors), hindsight), len(network.outputs)
                shapes += [(features + 1, len(self.activities) + hidden), (hidden, len(self.activities))]
        if [table.shape for table in self._tables().values()] != shapes:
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
    def start(self) -> Array:
        """The belief before any evidence: most likely, someone is pottering about."""
        shares = 0.1 * self.usual
        shares[self.idle * PHASES + MIDDLE] += 0.9
        return shares

    @property
    def idle(self) -> int:
        """The number of the activity that means "none of the others"."""
        return len(self.activities) - 1

    def log_emissions(self) -> Array:
        """(channel, symbol, state). A missing symbol says nothing."""
        channels, states = self.emissions.shape[:2]
        logs = np.zeros((channels, MISSING + 1, states))
        logs[:, :MISSING] = np.log(self.emissions).reshape(channels, states, MISSING).transpose(0, 2, 1)
        return logs

    def numbers_of(self, meaning: BuiltIn) -> list[int]:
        return [at for at, name in enumerate(self.activities) if self.meanings.get(name) is meaning]

    @cached_property
    def fingerprint(self) -> int:
        checksum = zlib.crc32(json.dumps(self._facts()).encode())
        for table in self._tables().values():
            checksum = zlib.crc32(np.ascontiguousarray(table).data, checksum)
        return checksum

    def to_bytes(self) -> bytes:
        return SIGNATURE + pack(self._facts(), self._tables())

    def _facts(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "zone": self.home.zone.key,
            "sensors": {name: asdict(sensor) for name, sensor in self.home.sensors.items()},
            "activities": self.activities,
            "meanings": dict(self.meanings),
            "labelled": self.labelled,
        }

    def _tables(self) -> dict[str, Array]:
        tables = {"moves": self.moves, "timing": self.timing, "emissions": self.emissions}
        for name, network in (("live", self.live), ("hindsight", self.hindsight)):
            if network:
                tables |= {f"{name}.{part}": table for part, table in network._asdict().items()}
        return tables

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
            live, hindsight = (_network(name, arrays) for name in ("live", "hindsight"))
            tables = arrays["moves"], arrays["timing"], arrays["emissions"]
            activities, labelled = tuple(facts["activities"]), float(facts["labelled"])
            return cls(home, activities, meanings, *tables, live, hindsight, labelled)
        except (ValueError, KeyError, TypeError) as error:
            raise UserError(f"this model is damaged: {error}") from None


def _network(name: str, arrays: Mapping[str, Array]) -> Network | None:
    return (
        Network(arrays[f"{name}.inputs"], arrays[f"{name}.outputs"]) if f"{name}.inputs" in arrays else None
    )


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
