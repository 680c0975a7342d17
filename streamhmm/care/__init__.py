"""Care alerts: what a relative far away should hear of. No I/O; the time is passed in."""

from streamhmm.care.alerts import Alert, AlertKind, Silence

__all__ = ["Alert", "AlertKind", "Silence"]
