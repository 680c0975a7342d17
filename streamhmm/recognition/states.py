"""The hidden states, and what a sensor can do in one step."""

from enum import IntEnum


class Phase(IntEnum):
    """State number `activity * PHASES + phase`. Within an episode, phases never go back."""

    FIRST = 0
    MIDDLE = 1
    LAST = 2


class Outcome(IntEnum):
    """Symbol number `level before the step * OUTCOMES + outcome`."""

    QUIET = 0
    FLIPPED = 1
    PULSED = 2  # changed, and changed back


PHASES = len(Phase)
OUTCOMES = len(Outcome)
CONTEXTS = 2
MISSING = CONTEXTS * OUTCOMES  # the symbol of a sensor that is unavailable
HOURS = 24
