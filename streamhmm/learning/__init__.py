"""Fits a model to a home's readings, with many labels, few or none."""

from streamhmm.learning.blanking import blank_out
from streamhmm.learning.training import log_likelihood, train

__all__ = ["blank_out", "log_likelihood", "train"]
