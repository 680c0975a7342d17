"""How well each state explains a step."""

from datetime import datetime
from zoneinfo import ZoneInfo

import numpy as np

from streamhmm.hmm import Dynamics, Steps
from streamhmm.home import DAY, HOUR
from streamhmm.recognition.model import Model
from streamhmm.recognition.packing import Array
from streamhmm.recognition.states import MISSING, OUTCOMES
from streamhmm.recognition.stepper import STEP, Block


def local_hours(steps: Array, zone: ZoneInfo) -> Array:
    def offset(step: int) -> int:
        shift = datetime.fromtimestamp(step * STEP, zone).utcoffset()
        return int(shift.total_seconds()) if shift else 0

    first, last = offset(int(steps[0])), offset(int(steps[-1]))
    offsets = first if first == last else np.array([offset(step) for step in steps.tolist()])
    return (steps * STEP + offsets) % DAY // HOUR


class Scorer:
    def __init__(self, model: Model) -> None:
        self.zone = model.home.zone
        self.dynamics = Dynamics(model.usual, model.transitions)
        sensors, states = model.emissions.shape[:2]
        self.logs = np.zeros((sensors, MISSING + 1, states))
        self.logs[:, :MISSING] = np.log(model.emissions).reshape(sensors, states, MISSING).transpose(0, 2, 1)

    def emitted(self, symbols: Array, elapsed: float = 1) -> Array:
        total = np.zeros((len(symbols), self.logs.shape[2]))
        for logs, column in zip(self.logs, symbols.T, strict=True):
            total += logs[column] * (1 if elapsed == 1 or column[0] % OUTCOMES else elapsed)
        return total

    def score(self, block: Block, elapsed: float = 1) -> Steps:
        hours = local_hours(block.steps, self.zone)
        return Steps(self.emitted(block.symbols, elapsed), logs=True, matrices=hours)
