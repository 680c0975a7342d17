"""Care alerts: what a relative far away should hear of. No I/O; the time is passed in."""

from streamhmm.care.carer import Carer
from streamhmm.care.memory import Memory
from streamhmm.care.replay import replay_alerts
from streamhmm.home.alerts import Alert, AlertKind, Silence

__all__ = ["Alert", "AlertKind", "Carer", "Memory", "Silence", "replay_alerts"]
