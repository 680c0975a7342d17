"""[retraining]: when the daemon learns from its journal."""

from datetime import time
from typing import Annotated

from pydantic import Field

from streamhmm.config.section import Section


class RetrainingConfig(Section):
    every_days: Annotated[int, Field(ge=0, le=365)] = 1  # 0 leaves retraining to the user
    at: time = time(3, 30)
