import subprocess
import sys

import pytest

from streamhmm.config import Config
from streamhmm.errors import UserError
from streamhmm.home import DAY
from streamhmm.recognition import day_one_model, save_model
from streamhmm.simulation import THREE_SENSORS, simulate
from streamhmm.storage import models as limits
from streamhmm.storage.models import Models, Outcome, model_in_use

MODEL = day_one_model(simulate(THREE_SENSORS).home)


@pytest.fixture
def models(database):
    return Models(database)


def adopt(models, now=0):
    return models.adopt(MODEL, MODEL, models.evidence(), "It was better.", now).model_id


def test_the_model_in_use_is_the_stored_one_else_the_configured_else_day_one(database, models, tmp_path):
    save_model(MODEL, tmp_path / "first.model")
    assert "sleeping" not in model_in_use(database, Config())[1].activities
    model_id, model = model_in_use(database, Config(model=tmp_path / "first.model"))
    assert (model_id, model.to_bytes()) == (None, MODEL.to_bytes())
    adopt(models)
    assert model_in_use(database, Config(model=tmp_path / "gone"))[0] == 1


def test_rolling_back_retraces_what_was_in_use(models):
    for _ in range(3):
        adopt(models)
    assert models.roll_back().model_id == 2
    assert adopt(models) == 4
    assert [models.roll_back().model_id for _ in range(3)] == [2, 1, None]
    with pytest.raises(UserError, match="nothing to roll back"):
        models.roll_back()
    assert models.roll_back(4).model_id == models.current_id() == 4
    assert models.reset().model_id is None
    assert list(models.kept()) == [4, 3, 2, 1]


def test_no_rolling_back_to_a_model_that_is_missing_or_damaged(database, models):
    adopt(models)
    adopt(models)
    database.execute("UPDATE models SET content = 'rubbish' WHERE id = 1")
    with pytest.raises(UserError, match="stored model 1 cannot be used"):
        models.roll_back()
    with pytest.raises(UserError, match=f"no model {2**70}; kept: 2, 1"):
        models.roll_back(2**70)
    assert models.current_id() == 2


def test_years_of_nights_take_bounded_room_and_reach_a_year_back(database, models):
    with database.transaction():
        for night in range(0, 1200, 3):
            adopt(models, night * DAY)
        change = models.last_change()
        for _ in range(limits.KEPT_DECISIONS + 50):
            models.leave(Outcome.KEPT, "No better.", 1200 * DAY)
    assert len(models.kept()) <= limits.KEPT_LATEST + limits.KEPT_MONTHLY + 1
    assert min(models.kept().values()) < (1200 - 330) * DAY
    assert len(models.history(limit=10**6)) == limits.KEPT_DECISIONS + 1
    assert (models.current_id(), models.last_change()) == (400, change)


def test_listing_models_needs_no_numpy():
    check = "import sys, streamhmm.cli.models; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
