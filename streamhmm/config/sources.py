"""[mqtt] and [serial.*]: where messages come from."""

from typing import Self

from pydantic import Field, PositiveInt, SecretStr, model_validator

from streamhmm.config.section import LocalPath, Port, Section


class MqttConfig(Section):
    host: str = Field("localhost", min_length=1)
    port: Port | None = None  # 1883, or 8883 with TLS
    username: str | None = None
    password: SecretStr | None = None
    password_file: LocalPath | None = None
    tls: bool = False
    ca_file: LocalPath | None = None

    @model_validator(mode="after")
    def _check_login(self) -> Self:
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
