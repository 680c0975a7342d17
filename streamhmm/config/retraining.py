"""[retraining]: when the daemon learns from its journal."""

from datetime import time

from streamhmm.config.section import Section


class RetrainingConfig(Section):
    every_days: int = 1  # 0 leaves retraining to the user
    at: time = time(3, 30)
