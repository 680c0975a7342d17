"""Discrete hidden Markov models. This package knows arrays, and nothing of homes."""

from streamhmm.hmm.dynamics import Dynamics
from streamhmm.hmm.inference import (
    Decoding,
    Expectations,
    Lattice,
    backward,
    expectations,
    filtered,
    forward,
    log_likelihood,
    smoothed,
    viterbi,
)
from streamhmm.hmm.online import OnlineFilter, WindowedViterbi
from streamhmm.hmm.steps import ImpossibleError, Steps

__all__ = [
    "Decoding",
    "Dynamics",
    "Expectations",
    "ImpossibleError",
    "Lattice",
    "OnlineFilter",
    "Steps",
    "WindowedViterbi",
    "backward",
    "expectations",
    "filtered",
    "forward",
    "log_likelihood",
    "smoothed",
    "viterbi",
]
