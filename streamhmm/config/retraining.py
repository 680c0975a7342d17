"""[retraining]: when the daemon learns from its journal."""

from datetime import time

from pydantic import Field

from streamhmm.config.section import Section, TimeOfDay, Whole


class RetrainingConfig(Section):
    every_days: Whole = Field(1, ge=0, le=365)  # 0 leaves retraining to the user
    at: TimeOfDay = time(3, 30)
