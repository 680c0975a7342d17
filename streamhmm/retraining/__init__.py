"""Learns from the journal, and puts the result to use only if it passes a gate."""

from streamhmm.retraining.backfill import fill_episodes
from streamhmm.retraining.nightly import retrain

__all__ = ["fill_episodes", "retrain"]
