"""Sends notices through Apprise, in a short-lived child: it would double the daemon's memory."""

import json
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from importlib.util import find_spec
from itertools import islice
from typing import NamedTuple

from pydantic import SecretStr

from streamhmm.errors import UserError
from streamhmm.home.alerts import Notice
from streamhmm.transports.apprise_child import BAD_URL, REFUSED

MAX_SECONDS = 120
MAX_NOTICES = 8  # these two keep a batch within a pipe's buffer, so that writing it never waits
MAX_BODY_BYTES = 2000
_TROUBLES: dict[int, str] = {
    0: "",
    BAD_URL: "Apprise does not understand its URL",
    REFUSED: "its service could not be reached, or refused the message",
}


class Outcome(NamedTuple):
    delivered: list[int]
    trouble: str  # empty if all went well


def require_apprise() -> None:
    if find_spec("apprise") is None:
        raise UserError(
            f"alerts.phones needs Apprise; install it with: {sys.executable} -m pip install 'apprise>=1.9'"
        )


def describe_phone(position: int, url: SecretStr) -> str:
    """All of a URL but its scheme may be a secret."""
    return f"phone {position + 1} ({url.get_secret_value().partition(':')[0]})"


class Sending:
    """One attempt at the first few notices for one phone. Only `finish` can wait."""

    def __init__(self, url: SecretStr, notices: Mapping[int, Notice]) -> None:
        batch = [
            (number, title, body.encode()[:MAX_BODY_BYTES].decode(errors="ignore"), urgent)
            for number, (title, body, urgent) in islice(notices.items(), MAX_NOTICES)
        ]
        # The URL goes in by a pipe, and Apprise's own messages, which quote it, go nowhere.
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", "streamhmm.transports.apprise_child"],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        assert self._child.stdin
        with suppress(BrokenPipeError):
            self._child.stdin.write(json.dumps([url.get_secret_value(), batch]).encode() + b"\n")

    @property
    def is_over(self) -> bool:
        return self._child.poll() is not None

    def finish(self, wait: float = 0) -> Outcome:
        """Ends the attempt if it is not over by then."""
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(wait)
        self._child.kill()
        delivered = [int(line) for line in self._child.communicate()[0].split()]
        return Outcome(delivered, _TROUBLES.get(self._child.returncode, "Apprise failed or took too long"))
