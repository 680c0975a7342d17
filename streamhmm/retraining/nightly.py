"""All that one retraining does."""

import fcntl
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from streamhmm.config import Config
from streamhmm.errors import UserError
from streamhmm.retraining.backfill import fill_episodes
from streamhmm.retraining.deciding import decide
from streamhmm.retraining.habits import relearn_habits
from streamhmm.storage.database import Database
from streamhmm.storage.models import Decision, model_in_use

log = logging.getLogger(__name__)


def retrain(config: Config, database: Database, now: float, *, force: bool = False) -> Decision:
    """Every decision is recorded. `force` overrules the gate, and the pause after a roll-back."""
    if not config.sensors:
        raise UserError("the configuration has no [sensors.<name>], so there is nothing to learn about")
    with _one_at_a_time(config.state_dir):
        decision = decide(config, database, now, force=force)
        if added := fill_episodes(config, database):
            log.info("Found %d episodes in imported history.", added)
        relearn_habits(database, model_in_use(database, config)[1], config.home, now)
    return decision


@contextmanager
def _one_at_a_time(state_dir: Path) -> Iterator[None]:
    """The second waits rather than gives up, for it may have been started to learn a newer label."""
    # The folder itself is locked: a lock file made under sudo would shut the service's user out for good.
    folder = os.open(state_dir, os.O_RDONLY)
    try:
        try:
            fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            log.info("Waiting for another retraining to end.")
            fcntl.flock(folder, fcntl.LOCK_EX)
        yield
    finally:
        os.close(folder)
