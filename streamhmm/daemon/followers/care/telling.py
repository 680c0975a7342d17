"""Tells of alerts: in the database, the log, on MQTT and to phones."""

import json
import logging
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from streamhmm.daemon.follower import Host
from streamhmm.home import format_time
from streamhmm.home.alerts import Alert, AlertKind, Notice
from streamhmm.storage.alerts import Alerts
from streamhmm.storage.notices import Notices

log = logging.getLogger(__name__)


class Telling:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._zone = host.config.home.zone
        self._alerts = Alerts(host.database)
        self._notices = Notices(host.database, host.config.alerts.phones)

    def tell(self, changes: Sequence[Alert]) -> None:
        for alert in changes:
            if self._alerts.record(alert):
                # Who is at home when is private, and logs are not.
                log.info("Alert %s: %s.", "raised" if alert.cleared is None else "cleared", alert.kind)
                self._host.publish_durably(self._host.config.topic("alert"), json.dumps(self._fields(alert)))
                self._ring(alert)
        self.publish_active()
        self._host.checkpoint_this_turn()

    def publish_active(self) -> None:
        active = self._alerts.active()[::-1]
        about_person = [alert for alert in active if alert.kind.about_person]
        document = {
            "count": len(active),
            "about_person": len(about_person),
            "equipment": len(active) - len(about_person),
            "message": (about_person or active)[0].message if active else "",
            "active": [self._fields(alert) for alert in active],
        }
        self._host.publish(self._host.config.topic("alerts"), json.dumps(document))

    def tell_summary(self, text: str, now: float) -> None:
        document = {"time": format_time(now, self._zone), "message": text}
        self._host.publish_durably(self._host.config.topic("summary"), json.dumps(document))
        self._notify("Daily summary", text, now)

    def _ring(self, alert: Alert) -> None:
        if alert.cleared is None:
            self._notify(alert.kind.heading, alert.message, alert.time, urgent=alert.kind.about_person)
        elif alert.kind is not AlertKind.UNUSUAL_DAY:  # midnight is no news
            body = f"{alert.outcome}\nThe alert was: {alert.message}"
            self._notify(f"Cleared: {alert.kind.heading}", body, alert.cleared)

    def _notify(self, title: str, body: str, time: float, *, urgent: bool = False) -> None:
        """It may wait days for the network, so it says when it was written."""
        written = datetime.fromtimestamp(time, self._zone)
        stamp = f"({written:%H:%M} on {written.day} {written:%B}, by the home's clock)"
        self._notices.add(Notice(f"{title} ({self._host.config.name})", f"{body}\n{stamp}", urgent))

    def _fields(self, alert: Alert) -> dict[str, Any]:
        return alert._asdict() | {
            "id": alert.id,
            "time": format_time(alert.time, self._zone),
            "cleared": None if alert.cleared is None else format_time(alert.cleared, self._zone),
            "about_person": alert.kind.about_person,
        }
