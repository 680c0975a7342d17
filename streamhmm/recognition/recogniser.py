"""The one object that the daemon drives: readings in, beliefs and episodes out."""

from collections.abc import Iterable, Iterator

import numpy as np

from streamhmm.errors import UserError
from streamhmm.home import UNKNOWN, Belief, Episode, Home, Reading
from streamhmm.recognition.adapting import adapt, match_sensors, succession
from streamhmm.recognition.believing import Believer
from streamhmm.recognition.decoding import Decoder
from streamhmm.recognition.model import Model
from streamhmm.recognition.packing import Array, pack, unpack
from streamhmm.recognition.stepper import Block, Break, Stepper

CHECKPOINT_VERSION = 1
# The arrays of a checkpoint whose second axis is the sensors, with what a new sensor gets.
_BY_SENSOR = {"shown": 0, "changes": -1, "marks": 0}


class Recogniser:
    """Episodes depend only on the readings: not on chunking, on when `now` was passed, or on checkpoints."""

    def __init__(self, model: Model, home: Home, checkpoint: bytes | None = None) -> None:
        """A checkpoint made under another model or home keeps the levels, the clock and the open episode."""
        self._model = adapt(model, home)
        self._stepper = Stepper(list(home.sensors))
        self._believer = Believer(self._model)
        self._decoder = Decoder(self._model)
        if checkpoint is not None:
            try:
                self._restore(checkpoint)
            except (ValueError, KeyError, TypeError) as error:
                raise UserError(f"the recogniser's checkpoint is damaged: {error}") from None

    def observe(self, readings: Iterable[Reading], now: float | None = None) -> list[Episode]:
        """Take readings in time order, then move the clock to `now`.

        Returns what has settled: each episode first with no end, and later with it.
        """
        return self._decoder.take(self._believed(self._stepper.advance(readings, now)))

    def finish(self) -> list[Episode]:
        """Settle everything, at the end of a file."""
        return self._decoder.take(self._believed(self._stepper.finish()))

    def belief(self) -> Belief:
        """It changes only with a sensor, or on the full minute."""
        if not self._stepper.available:
            return Belief(self._stepper.clock, UNKNOWN, 0.0, {}, ("no sensor is available",))
        return self._believer.belief(self._stepper.clock, self._stepper.glimpse())

    def checkpoint(self) -> bytes:
        (numbers, step), (decoder, arrays) = self._stepper.save(), self._decoder.save()
        facts = {
            "version": CHECKPOINT_VERSION,
            "model": self._model.fingerprint,
            "activities": {name: self._model.meanings.get(name) for name in self._model.activities},
            "sensors": list(self._model.home.sensors),
            "stepper": numbers,
            "believer": self._believer.filtering.save(),
            "decoder": decoder,
        }
        return pack(facts, arrays | {f"open.{name}": part for name, part in step._asdict().items()})

    def _restore(self, checkpoint: bytes) -> None:
        facts, arrays = unpack(checkpoint)
        if facts["version"] != CHECKPOINT_VERSION:
            raise ValueError("another version of streamhmm made it")
        new, old = match_sensors(self._model.home, facts["sensors"])
        for name, array in arrays.items():
            if (blank := _BY_SENSOR.get(name.partition(".")[2])) is not None:
                arrays[name] = self._blank_like(array, blank)
                arrays[name][:, new] = array[:, old]
        heirs = (
            None
            if facts["model"] == self._model.fingerprint
            else succession(facts["activities"], self._model)
        )
        self._stepper.restore(facts["stepper"], Block(*(arrays[f"open.{name}"] for name in Block._fields)))
        self._believer.filtering.restore(facts["believer"], heirs)
        self._decoder.restore(facts["decoder"], arrays, heirs)

    def _blank_like(self, array: Array, blank: int) -> Array:
        return np.full((len(array), len(self._model.home.sensors), *array.shape[2:]), blank, array.dtype)

    def _believed(self, pieces: Iterable[Block | Break]) -> Iterator[Block | Break]:
        for piece in pieces:
            if isinstance(piece, Block):
                self._believer.advance(piece)
            else:
                self._believer.filtering.interrupt(piece)
            yield piece
