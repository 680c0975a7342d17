"""[mqtt] and [serial.*]: where messages come from."""

import re
from pathlib import Path
from typing import Self

from pydantic import Field, PrivateAttr, SecretStr, ValidationInfo, field_validator, model_validator

from streamhmm.config.section import LocalPath, Port, Section, Whole

# A name or an IPv4 address, in labels that DNS allows; or an IPv6 address, perhaps with its interface.
_HOST = re.compile(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?|([0-9A-Fa-f]*:){2,}[0-9A-Fa-f.]*(%[\w.-]+)?")


class MqttConfig(Section):
    host: str = "localhost"
    port: Port | None = None  # 1883, or 8883 with TLS
    username: str | None = None
    password: SecretStr | None = None
    password_file: LocalPath | None = None
    tls: bool = False
    ca_file: LocalPath | None = None
    _folder: Path | None = PrivateAttr(None)

    @property
    def folder(self) -> Path | None:
        """Where the configuration lies, if it came from a file."""
        return self._folder

    @field_validator("host")
    @classmethod
    def _check_host(cls, host: str) -> str:
        if not _HOST.fullmatch(host):
            raise ValueError("give a name or address alone, such as broker.local, without mqtt:// or a port")
        return host

    @model_validator(mode="after")
    def _check_login(self, info: ValidationInfo) -> Self:
        self._folder = info.context["folder"] if info.context else None
        if self.password and self.password_file:
            raise ValueError("give password or password_file, not both")
        if (self.password or self.password_file) and not self.username:
            raise ValueError("a password needs a username")
        if self.ca_file and not self.tls:
            raise ValueError("ca_file needs tls = true")
        return self


class SerialConfig(Section):
    port: LocalPath
    baud: Whole = Field(115200, gt=0, lt=2**31)  # pyserial packs it into a C int
