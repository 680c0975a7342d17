"""Care alerts in the daemon."""

from streamhmm.daemon.followers.care.follower import CareFollower

__all__ = ["CareFollower"]
