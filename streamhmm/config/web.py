"""[web]: the page."""

from ipaddress import ip_address
from typing import Annotated

from pydantic import SecretStr, StringConstraints, field_validator

from streamhmm.config.section import Port, Section

MIN_SECRET_LENGTH = 16  # too many to guess, however fast the network


class WebConfig(Section):
    enabled: bool = True
    host: str = "127.0.0.1"
    port: Port = 8787
    secret: SecretStr | None = None  # one is made when it is needed and not given
    names: tuple[Annotated[str, StringConstraints(to_lower=True)], ...] = ()  # such as a reverse proxy's

    @property
    def is_private(self) -> bool:
        """Whether only this machine can reach the page."""
        return ip_address(self.host).is_loopback and not self.names

    @field_validator("host")
    @classmethod
    def _check_host(cls, host: str) -> str:
        try:
            return str(ip_address("127.0.0.1" if host == "localhost" else host))
        except ValueError:
            raise ValueError(f'{host!r} is not an IP address; "0.0.0.0" serves the home network') from None

    @field_validator("secret")
    @classmethod
    def _check_secret(cls, secret: SecretStr) -> SecretStr:
        if len(secret.get_secret_value().strip()) < MIN_SECRET_LENGTH:
            raise ValueError(
                f"it needs {MIN_SECRET_LENGTH} characters or more; leave it out to have one made"
            )
        return secret

    @field_validator("names")
    @classmethod
    def _check_names(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        for name in names:
            if not name or set(name) & set("/:* "):
                raise ValueError(f"{name!r} should be a bare host name, such as 'pi.example.org'")
        return names
