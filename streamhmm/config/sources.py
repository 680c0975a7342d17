"""[mqtt] and [serial.*]: where messages come from."""

from pathlib import Path
from typing import Self

from pydantic import Field, PositiveInt, PrivateAttr, SecretStr, ValidationInfo, model_validator

from streamhmm.config.section import LocalPath, Port, Section


class MqttConfig(Section):
    host: str = Field("localhost", min_length=1)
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
    baud: PositiveInt = 115200
