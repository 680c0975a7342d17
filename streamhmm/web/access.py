"""Who may ask: the host names we answer to, the sites that may call, and the secret."""

import hmac
import logging
import os
import secrets
import socket
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from streamhmm.config import Config
from streamhmm.config.web import MIN_SECRET_LENGTH

SECRET_FILE = "web-secret"
_HOME_DOMAINS = ("", ".local", ".lan", ".home", ".home.arpa", ".internal")  # nobody can register these
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike; sixteen of them are 79 bits

_log = logging.getLogger(__name__)


class Access:
    def __init__(self, config: Config) -> None:
        web = config.web
        self._is_private = web.is_private
        self._names = {"localhost", *web.names}
        self._secret = web.secret and web.secret.get_secret_value().strip()
        if not web.is_private:
            machine = socket.gethostname().lower()
            self._names |= {machine, *(machine.split(".")[0] + domain for domain in _HOME_DOMAINS)}
            self._secret = self._secret or _stored_secret(config.state_dir / SECRET_FILE)
        # What a browser keeps in place of the secret. Changing the secret signs every browser out.
        self.ticket = hmac.new((self._secret or "").encode(), b"streamhmm page", "sha256").hexdigest()

    def answers_to(self, host_header: str) -> bool:
        """Another site can point a name of its own at us (DNS rebinding), but not a bare address."""
        name = ""
        try:
            name = urlsplit(f"//{host_header}").hostname or ""
            return ip_address(name).is_loopback or not self._is_private
        except ValueError:
            return name.removesuffix(".") in self._names

    def is_secret(self, guess: str) -> bool:
        return not self._secret or _same(guess.strip(), self._secret)

    def admits(self, ticket: str, authorization: str) -> bool:
        return _same(ticket, self.ticket) or self.is_secret(authorization.removeprefix("Bearer "))


def is_own_site(host: str, origin: str | None, fetch_site: str | None) -> bool:
    """Browsers say which site a request comes from. Other programs say nothing, and act for no site."""
    return fetch_site in (None, "same-origin", "none") and origin in (
        None,
        f"http://{host}",
        f"https://{host}",
    )


def _same(given: str, wanted: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), wanted.encode())


def _stored_secret(path: Path) -> str:
    with open(path, "a+", encoding="utf-8", errors="replace", opener=_privately) as file:
        file.seek(0)
        if len(secret := file.read().strip()) < MIN_SECRET_LENGTH:
            secret = "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(4))
            file.truncate(0)
            file.write(secret + "\n")
    _log.info("The page asks for the secret that is in %s", path)
    return secret


def _privately(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
