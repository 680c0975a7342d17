import pytest

from streamhmm.home import Episode
from streamhmm.simulation import WORKER, simulate


@pytest.fixture(scope="package")
def worker():
    """Six weeks from a Monday, out at work on weekdays."""
    return simulate(WORKER, days=42, seed=3)


@pytest.fixture(scope="package")
def episodes(worker):
    return [Episode(*label) for label in worker.labels]
