"""What time it is in the home, for those who stand outside the daemon's loop."""

import time

from streamhmm.config import Config
from streamhmm.home import Belief
from streamhmm.storage.database import Database
from streamhmm.storage.journal import Journal


def home_time(config: Config, database: Database, belief: Belief | None = None) -> float:
    """The system's time, unless events are the clock and there has been one."""
    if config.clock == "events":
        if belief:
            return belief.time
        if span := Journal(database, config.home).span():
            return span[1]
    return time.time()
