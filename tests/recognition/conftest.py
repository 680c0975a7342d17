import pytest

from streamhmm.learning import train
from streamhmm.recognition import day_one_model
from streamhmm.simulation import FLAT, simulate


@pytest.fixture(scope="session")
def week():
    return simulate(FLAT, days=7, seed=0)


@pytest.fixture(scope="session")
def trained(week):
    return train(week.readings, week.labels, week.home)


@pytest.fixture(params=["day one", "trained"])
def model(request, week):
    return day_one_model(week.home) if request.param == "day one" else request.getfixturevalue("trained")
