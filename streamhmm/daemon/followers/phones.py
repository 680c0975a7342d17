"""Delivers waiting notices, one phone at a time, and tries again until they have arrived."""

import logging
import time
from collections.abc import Callable
from math import inf

from streamhmm.daemon.follower import Follower, Host, Turn
from streamhmm.home import MINUTE
from streamhmm.storage.notices import Notices
from streamhmm.transports.phones import MAX_SECONDS, Outcome, Sending, describe_phone, require_apprise

log = logging.getLogger(__name__)

LOOK_SECONDS = 1
FIRST_RETRY_SECONDS = 15
MAX_RETRY_SECONDS = 5 * MINUTE


class PhonesFollower(Follower):
    """It must follow before CareFollower, so that a notice is committed before it is sent."""

    name = "phones"

    def __init__(
        self, host: Host, checkpoint: bytes | None, monotonic: Callable[[], float] = time.monotonic
    ) -> None:
        require_apprise()
        self._phones = host.config.alerts.phones
        self._notices = Notices(host.database, self._phones)
        self._notices.forget_other_phones()
        self._monotonic = monotonic
        self._look_at = -inf
        self._ready_at = [-inf for _ in self._phones]
        self._retry_seconds = [0 for _ in self._phones]  # 0 while all is well
        self._sending: Sending | None = None
        self._position = 0  # of the phone being sent to
        self._deadline = inf

    def follow(self, turn: Turn) -> None:
        if (now := self._monotonic()) < self._look_at:
            return
        self._look_at = now + LOOK_SECONDS
        if self._sending and (self._sending.is_over or now >= self._deadline):
            self._settle(self._sending.finish(), now)
        if not self._sending:
            self._start(now)

    def close(self) -> None:
        if self._sending:
            self._notices.remove(self._sending.finish().delivered)

    def _start(self, now: float) -> None:
        for position in sorted(range(len(self._phones)), key=self._ready_at.__getitem__):
            phone = self._phones[position]
            if self._ready_at[position] <= now and (waiting := self._notices.waiting(phone)):
                self._position, self._deadline = position, now + MAX_SECONDS
                try:
                    self._sending = Sending(phone, waiting)
                except OSError as error:
                    self._settle(Outcome([], f"Apprise could not be started ({error.strerror})"), now)
                return

    def _settle(self, outcome: Outcome, now: float) -> None:
        position, self._sending = self._position, None
        self._notices.remove(outcome.delivered)
        phone, last_wait = describe_phone(position, self._phones[position]), self._retry_seconds[position]
        if outcome.trouble and not last_wait:
            log.warning("Messages for %s wait on disk: %s.", phone, outcome.trouble)
        elif last_wait and not outcome.trouble:
            log.info("Messages reach %s again.", phone)
        wait = min(max(FIRST_RETRY_SECONDS, 2 * last_wait), MAX_RETRY_SECONDS) if outcome.trouble else 0
        self._retry_seconds[position], self._ready_at[position] = wait, now + wait
