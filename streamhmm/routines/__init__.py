"""A home's habits, learned from its episodes: kinds of day, and what comes next."""

from streamhmm.routines.document import Learned, learn_habits
from streamhmm.routines.forecast import Forecast
from streamhmm.routines.library import HISTORY_DAYS, Today, next_review
from streamhmm.routines.watch import DayWatch

__all__ = ["HISTORY_DAYS", "DayWatch", "Forecast", "Learned", "Today", "learn_habits", "next_review"]
