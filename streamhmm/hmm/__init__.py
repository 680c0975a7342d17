"""Discrete hidden Markov models. This package knows arrays, and nothing of homes."""

from streamhmm.hmm.baum_welch import Pseudocounts
from streamhmm.hmm.categorical import CategoricalHMM, Fit, Sample
from streamhmm.hmm.dynamics import Dynamics
from streamhmm.hmm.genetic import Search, genetic_search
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
from streamhmm.hmm.library import Match, ModelLibrary, OnlineLibrary
from streamhmm.hmm.markov import MarkovChain, count_transitions
from streamhmm.hmm.online import OnlineFilter, WindowedViterbi
from streamhmm.hmm.sequences import Sequences
from streamhmm.hmm.steps import ImpossibleError, Steps

__all__ = [
    "CategoricalHMM",
    "Decoding",
    "Dynamics",
    "Expectations",
    "Fit",
    "ImpossibleError",
    "Lattice",
    "MarkovChain",
    "Match",
    "ModelLibrary",
    "OnlineFilter",
    "OnlineLibrary",
    "Pseudocounts",
    "Sample",
    "Search",
    "Sequences",
    "Steps",
    "WindowedViterbi",
    "backward",
    "count_transitions",
    "expectations",
    "filtered",
    "forward",
    "genetic_search",
    "log_likelihood",
    "smoothed",
    "viterbi",
]
