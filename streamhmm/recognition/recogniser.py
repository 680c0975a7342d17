"""The one object that the daemon, `replay` and the tests drive."""

from collections.abc import Iterable

import numpy as np

from streamhmm.errors import UserError
from streamhmm.hmm import OnlineFilter, WindowedViterbi
from streamhmm.home import UNKNOWN, Belief, Episode, Home, Reading
from streamhmm.recognition.adapting import adapt, match_sensors
from streamhmm.recognition.episodes import Chronicle
from streamhmm.recognition.evidence import Scorer
from streamhmm.recognition.model import Model
from streamhmm.recognition.packing import pack, unpack
from streamhmm.recognition.states import PHASES
from streamhmm.recognition.stepper import Block, Break, Stepper

MAX_LAG = 14


class Recogniser:
    def __init__(self, model: Model, home: Home, checkpoint: bytes | None = None) -> None:
        self.model = adapt(model, home)
        self._stepper = Stepper(home)
        self._scorer = Scorer(self.model)
        self._filter = OnlineFilter(self._scorer.dynamics)
        self._viterbi = WindowedViterbi(self._scorer.dynamics, MAX_LAG)
        self._chronicle = Chronicle(self.model)
        if checkpoint is not None:
            self._restore(checkpoint)

    def observe(self, readings: Iterable[Reading], now: float | None = None) -> list[Episode]:
        """Take readings in time order, then move the clock to `now`. Returns what has settled."""
        return self._take(self._stepper.advance(readings, now))

    def finish(self) -> list[Episode]:
        """Settle everything, at the end of a file."""
        end = Break(self._stepper.clock, blind=False)
        return self._take([*self._stepper.finish(), end])

    def belief(self) -> Belief:
        if not self._stepper.available:
            return Belief(self._stepper.clock, UNKNOWN, 0.0, {})
        glimpse = self._stepper.glimpse()
        states = self._filter.peek(self._scorer.score(*glimpse))[0] if glimpse else self._filter.belief
        shares = states.reshape(-1, PHASES).sum(axis=1).clip(0, 1).tolist()
        posterior = dict(zip(self.model.activities, shares, strict=True))
        activity = max(posterior, key=posterior.__getitem__)
        return Belief(self._stepper.clock, activity, posterior[activity], posterior)

    def checkpoint(self) -> bytes:
        facts = {
            "model": self.model.fingerprint,
            "sensors": list(self.model.home.sensors),
            "stepper": self._stepper.save(),
            "episodes": [self._chronicle.open, self._chronicle.resumed, self._chronicle.next_step],
            "belief": dict(
                zip(self.model.activities, self._filter.belief.reshape(-1, PHASES).tolist(), strict=True)
            ),
        }
        viterbi = self._viterbi.save()
        arrays = {"sensors": self._stepper.sensors, "filter": self._filter.save()["scores"]}
        return pack(
            facts, {**arrays, "scores": viterbi["scores"], "pointers": viterbi["pointers"].astype("u1")}
        )

    def _restore(self, checkpoint: bytes) -> None:
        try:
            facts, arrays = unpack(checkpoint)
        except ValueError as error:
            raise UserError(f"the recogniser's checkpoint is damaged: {error}") from None
        new, old = match_sensors(facts["sensors"], self.model.home)
        self._stepper.sensors[:, new] = arrays["sensors"][:, old]
        self._stepper.restore(facts["stepper"])
        episode, self._chronicle.resumed, self._chronicle.next_step = facts["episodes"]
        self._chronicle.open = episode and Episode(*episode)._replace(reasons=tuple(episode[-1]))
        if facts["model"] != self.model.fingerprint:
            shares = np.ravel([facts["belief"].get(name, [0] * PHASES) for name in self.model.activities])
            scores = np.log(shares + 1e-6 * self.model.usual)
            arrays = {"filter": scores, "scores": scores, "pointers": np.empty(0)}
        self._filter = OnlineFilter(self._scorer.dynamics, {"scores": arrays["filter"], "log_likelihood": 0})
        self._viterbi = WindowedViterbi(self._scorer.dynamics, MAX_LAG, arrays)

    def _take(self, pieces: Iterable[Block | Break]) -> list[Episode]:
        for piece in pieces:
            if isinstance(piece, Block):
                steps = self._scorer.score(piece)
                self._filter.advance(steps)
                self._chronicle.next_step = int(piece.steps[0]) - self._viterbi.pending
                self._chronicle.settle(self._viterbi.advance(steps))
            else:
                self._chronicle.settle(self._viterbi.finish(), piece.time)
                saved = {"scores": self._filter.save()["scores"], "pointers": np.empty(0)}
                self._viterbi = WindowedViterbi(self._scorer.dynamics, MAX_LAG, saved)
                if not piece.lull:
                    self._chronicle.turn(piece.time, piece.blind)
        news, self._chronicle.news = self._chronicle.news, []
        return news
