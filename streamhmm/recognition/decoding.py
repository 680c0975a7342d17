"""What went on, with up to a quarter of an hour of hindsight."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from streamhmm.hmm import Dynamics, WindowedViterbi
from streamhmm.home import Episode
from streamhmm.recognition.episodes import SHARES, Chronicle, Window
from streamhmm.recognition.filtering import Filtering
from streamhmm.recognition.model import Model
from streamhmm.recognition.packing import Array
from streamhmm.recognition.rows import after, joined
from streamhmm.recognition.states import FORESIGHT, PHASES
from streamhmm.recognition.stepper import Block, Break

# Steps that may follow one before it is settled. With that step itself, and the one that its edge may move
# back into, an episode is announced at most 15 minutes after it begins.
MAX_DELAY = 13
PATIENT_DELAY = 24 * 60
_PULL = 1.2 * np.linspace(0, 1, SHARES + 1) ** 4  # by share, so that only a filter that is sure has a say


class Decoder:
    def __init__(self, model: Model, *, patient: bool = False) -> None:
        """A `patient` one waits up to a day to learn, say, whether anyone went out by a door that opened."""
        self._model = model
        self._filtering = Filtering(model, hindsight=True)
        self._foresight = FORESIGHT if model.hindsight else 0
        self._delay = (PATIENT_DELAY if patient else MAX_DELAY) - self._foresight
        self._pull = _PULL * (not patient)
        self._viterbi = WindowedViterbi(self._filtering.dynamics, self._delay)
        self._chronicle = Chronicle(model)
        self._waiting = Block.blank(0, len(model.home.sensors))  # for the steps after them
        self._window = self._blank_window(1)

    def take(self, pieces: Iterable[Block | Break]) -> list[Episode]:
        for piece in pieces:
            if isinstance(piece, Block):
                self._waiting = joined(self._waiting, piece)
                self._weigh(len(self._waiting.steps) - self._foresight)
            else:
                self._interrupt(piece)
        return self._chronicle.take_news()

    def save(self) -> tuple[dict[str, Any], dict[str, Array]]:
        facts = {"filtering": self._filtering.save(), "chronicle": self._chronicle.save()}
        arrays = {f"waiting.{name}": part for name, part in self._waiting._asdict().items()}
        arrays |= {f"window.{name}": part for name, part in self._window._asdict().items()}
        return facts, {**arrays, **self._viterbi.save(), "episode.marks": self._chronicle.marks[None]}

    def restore(self, facts: dict[str, Any], arrays: dict[str, Array], heirs: Array | None) -> None:
        """If it was saved under another model, `heirs` renumbers that model's activities."""
        self._filtering.restore(facts["filtering"], heirs)
        self._chronicle.restore(facts["chronicle"])
        self._chronicle.marks[:] = arrays["episode.marks"][0]
        self._waiting = Block(*(arrays[f"waiting.{name}"] for name in Block._fields))
        self._window = Window(*(arrays[f"window.{name}"] for name in Window._fields))
        if heirs is None:
            self._viterbi = WindowedViterbi(self._filtering.dynamics, self._delay, arrays)
            return
        # What the earlier model had weighed is settled as it saw fit.
        states = len(heirs) * PHASES
        path = WindowedViterbi(Dynamics(np.ones(states), np.ones((states, states))), None, arrays).finish()
        shares = self._blank_window(len(self._window.steps)).shares
        np.add.at(shares.T, heirs, self._window.shares.T)
        self._window = self._window._replace(shares=np.minimum(shares, SHARES))  # each was rounded
        self._settle(heirs[path // PHASES])
        self._restart()

    def _weigh(self, rows: int) -> None:
        if rows <= 0:
            return
        block, self._waiting = self._waiting, after(self._waiting, rows)
        steps, scores = self._filtering.score(block, rows)
        states = self._filtering.filter.advance(steps)
        shares = np.rint(SHARES * sum(states[:, phase::PHASES] for phase in range(PHASES))).astype(np.uint16)
        # A forced decision drops the other paths for good. The filter keeps them, and can lead back to one.
        steps.evidence += self._pull[shares].repeat(PHASES, axis=1)
        self._window = joined(
            self._window,
            Window(block.steps[:rows], block.seconds[:rows], block.changes[:rows], scores.marks, shares),
        )
        self._settle(self._viterbi.advance(steps) // PHASES)

    def _settle(self, activities: Array) -> None:
        self._chronicle.settle(activities, self._window)
        self._window = after(self._window, len(activities))

    def _interrupt(self, pause: Break) -> None:
        self._weigh(len(self._waiting.steps))
        self._settle(self._viterbi.finish() // PHASES)
        self._window = self._blank_window(1)
        self._filtering.interrupt(pause)
        self._restart()
        if not pause.lull:
            self._chronicle.interrupt(pause)

    def _restart(self) -> None:
        saved = {"scores": self._filtering.filter.save()["scores"], "pointers": np.empty(0)}
        self._viterbi = WindowedViterbi(self._filtering.dynamics, self._delay, saved)

    def _blank_window(self, rows: int) -> Window:
        block = Block.blank(rows, len(self._model.home.sensors))
        shares = np.zeros((rows, len(self._model.activities)), np.uint16)
        return Window(block.steps, block.seconds, block.changes, block.shown[:, :, 0], shares)
