"""What every check has in common."""

from collections.abc import Iterable, Iterator, Mapping
from math import inf

from streamhmm.care.facts import Facts
from streamhmm.config.alerts import LimitsConfig
from streamhmm.home import HOUR, MINUTE
from streamhmm.home.alerts import Alert, AlertKind

Concerns = Iterator[tuple[str, str]]  # subject and message
AS_BEFORE = "as before"  # for a concern that has been raised, which keeps its first message


class Check:
    """Looks at the facts only when something may be due, so most events cost it nothing."""

    kind: AlertKind
    outcome: str  # what to say when a concern has passed
    # Nothing that an event sets in motion falls due sooner than this, so the next look can wait as long.
    lead: float = HOUR
    clears_at_once = True  # or else within `lead`, for alerts that stand for weeks
    names_sensors = True  # in its subjects, if it has any

    def __init__(self, facts: Facts, limits: LimitsConfig) -> None:
        self.facts = facts
        self.limits = limits
        self.raised: dict[str, Alert] = {}  # by subject
        self.due = inf

    def concerns(self, now: float) -> Concerns:
        """All that is the matter now. Whatever is not due yet goes through `reached`."""
        raise NotImplementedError

    def wake(self, time: float) -> None:
        """Called for the first event since its last look."""
        self.due = min(self.due, time if self.raised and self.clears_at_once else time + self.lead)

    def resume(self, alerts: Iterable[Alert], current_names: Mapping[str, str]) -> None:
        """Take up the alerts of an earlier run. They follow a renamed sensor, unless it has its own."""
        self.raised = {alert.subject: alert for alert in alerts}
        for old, name in current_names.items():
            if self.names_sensors and old in self.raised and name not in self.raised:
                self.raised[name] = self.raised.pop(old)

    def clear(self, subject: str, now: float, reason: str = "") -> Alert:
        if self.names_sensors and subject and subject not in self.facts.witnesses:
            reason = "That sensor is no longer configured."
        return self.raised.pop(subject)._replace(cleared=now, outcome=reason or self.outcome)

    def reached(self, deadline: float, now: float) -> bool:
        """Whether the deadline has come. If not, the check will be asked again when it does."""
        if now < deadline:
            self.due = min(self.due, deadline)
        return now >= deadline

    def stands(self, since: float, subject: str = "") -> bool:
        """An alert raised about a spell stands until the spell ends, even if the sensors fail meanwhile."""
        return subject in self.raised and self.raised[subject].time > since

    def heed(self, *limits: float | None) -> None:
        """Look soon enough for the limits that the user has set."""
        self.lead = min([self.lead, *filter(None, limits)])


def minutes(setting: float | None) -> float | None:
    return setting and setting * MINUTE


def hours(setting: float | None) -> float | None:
    return setting and setting * HOUR
