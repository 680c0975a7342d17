"""Reaching a broker: address, password and TLS."""

import os
import socket
import ssl
from pathlib import Path

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from streamhmm.config.sources import MqttConfig
from streamhmm.errors import UserError

KEEPALIVE_SECONDS = 30
CREDENTIAL = "mqtt_password"  # a systemd credential, or a file beside the configuration


class BrokerLogin:
    """Reads the password and certificates once, so that a mistake in them shows at the start."""

    def __init__(self, config: MqttConfig) -> None:
        self._host = config.host
        self._port = config.port or (8883 if config.tls else 1883)
        self._username = config.username
        self._password = read_password(config)
        self._tls = _verifying_context(config.ca_file) if config.tls else None

    def __str__(self) -> str:
        return f"{self._host}:{self._port}"

    def connect(self, session: str | None, will: tuple[str, str] | None) -> Client:
        """Dial and send the login; may block, or raise OSError. The broker keeps a named session for us."""
        client = Client(
            CallbackAPIVersion.VERSION2,
            session or "",
            clean_session=session is None,
            manual_ack=session is not None,
            reconnect_on_failure=False,
        )
        client.username_pw_set(self._username, self._password)
        if self._tls:
            client.tls_set_context(self._tls)
        if will:
            client.will_set(*will, qos=1, retain=True)
        client.on_socket_open = lambda _client, _userdata, opened: _send_at_once(opened)
        client.connect(self._host, self._port, KEEPALIVE_SECONDS)
        return client


def _send_at_once(opened: object) -> None:
    # Nagle's algorithm would hold a state back for 40 ms behind an acknowledgement.
    assert isinstance(opened, socket.socket)
    opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)


def read_password(config: MqttConfig) -> str | None:
    if config.password:
        return config.password.get_secret_value()
    path = _password_path(config)
    try:
        return path.read_text(encoding="utf-8-sig").rstrip("\r\n") or None if path else None
    except OSError as error:
        raise UserError(f"cannot read the broker's password from {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UserError(f"{path}: the broker's password is not UTF-8 text") from None


def _password_path(config: MqttConfig) -> Path | None:
    """The service may not read the file beside its configuration, even if named: systemd hands it a copy."""
    folder = os.environ.get("CREDENTIALS_DIRECTORY") or config.folder
    is_usual = config.password_file in (None, config.folder and config.folder / CREDENTIAL)
    if is_usual and config.username and folder and Path(folder, CREDENTIAL).exists():
        return Path(folder, CREDENTIAL)
    return config.password_file


def _verifying_context(ca_file: Path | None) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=ca_file)
    except OSError as error:
        raise UserError(f"mqtt.ca_file: no certificate could be read from {ca_file} ({error})") from None
