"""A broker as a source of messages and a place to publish, driven by the caller's loop."""

import logging
import secrets
import select
import ssl
import time
import zlib
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from math import inf
from threading import Thread

from paho.mqtt.client import Client, ConnectFlags, MQTTMessage, MQTTMessageInfo
from paho.mqtt.reasoncodes import ReasonCode

from streamhmm.transports.broker_login import BrokerLogin
from streamhmm.transports.source import Arrival, Dropped, LinkChange, Message

log = logging.getLogger(__name__)

MAX_PAYLOAD_BYTES = 64 * 1024  # the largest sensor messages, such as a Shelly's full status, take a few KiB
BATCH_PACKETS = 256
FIRST_RETRY_SECONDS, LAST_RETRY_SECONDS = 0.25, 8.0
# A full queue or an ACL can swallow the marker. The wait for it ends at the first pause between these two.
LEAST_BACKLOG_SECONDS, MOST_BACKLOG_SECONDS = 3.0, 60.0
PAUSE_SECONDS = 0.5
_BUSY_SECONDS = 0.01  # between looks at a dial in progress or a full socket


class MqttSource:
    """With a `session`, the broker keeps messages until they are acknowledged, and `prefix` gets our will.

    Each connection has a client of its own, so nothing queued or owed on a lost one reaches the next.
    """

    name = "mqtt"

    def __init__(
        self,
        login: BrokerLogin,
        topics: Sequence[str],
        *,
        session: str | None = None,
        prefix: str = "",
        max_payload_bytes: int = MAX_PAYLOAD_BYTES,
        monotonic: Callable[[], float] = time.monotonic,
    ) -> None:
        self._login = login
        self._session = session
        self._will = (f"{prefix}availability", "offline") if session else None
        # Our own message on this topic queues behind the backlog, and so marks its end.
        self._marker = f"{prefix}caught_up"
        self._topics = list(dict.fromkeys([*topics, self._marker] if session else topics))
        self._max_payload_bytes = max_payload_bytes
        self._monotonic = monotonic
        self._dial: Future[Client] | None = None
        self._retry_seconds = FIRST_RETRY_SECONDS
        self._retry_at = monotonic()
        self._arrivals: list[Arrival] = []
        self._backlog_until: float | None
        self._forget_connection()

    @property
    def ready(self) -> bool:
        """Subscribed, and through any backlog."""
        return self._subscribed and self._backlog_until is None

    def also_subscribe(self, topics: Sequence[str]) -> None:
        """From the next connection on."""
        self._topics = list(dict.fromkeys([*self._topics, *topics]))

    def fileno(self) -> int | None:
        connection = self._client and self._client.socket()
        return connection.fileno() if connection else None

    def patience(self) -> float:
        if self._client is None:
            return _BUSY_SECONDS if self._dial else self._retry_at - self._monotonic()
        if self._client.socket() is None or self._holds_decrypted_bytes():
            return 0
        return _BUSY_SECONDS if self._client.want_write() else 1.0

    def poll(self) -> list[Arrival]:
        if self._client is None:
            self._keep_dialling()
        if self._client:
            self._exchange(self._client)
        arrivals, self._arrivals = self._arrivals, []
        return arrivals

    def acknowledge(self) -> None:
        """Let the broker forget everything polled so far."""
        if self._client:
            for packet_id in self._unacknowledged:
                self._client.ack(packet_id, 1)
        if self._unacknowledged and self._backlog_until is not None:
            pause_ends = min(self._monotonic() + PAUSE_SECONDS, self._connected_at + MOST_BACKLOG_SECONDS)
            self._backlog_until = max(self._backlog_until, pause_ends)
        self._unacknowledged.clear()

    def publish(
        self, topic: str, payload: str, *, qos: int = 0, retain: bool = False
    ) -> MQTTMessageInfo | None:
        """None means that it has not been sent. Nothing is kept for the next connection."""
        if self._client is None or not self._subscribed:
            return None
        if qos == 0 and (self._held or self._client.want_write()):
            # The broker is not reading, and paho would queue without limit: keep each topic's newest.
            self._held[topic] = payload, retain
            return None
        return self._client.publish(topic, payload, qos, retain)

    def close(self) -> None:
        # Hanging up without DISCONNECT makes the broker publish the will, after all that we sent.
        if connection := self._client and self._client.socket():
            connection.close()
        self._forget_connection()

    def _forget_connection(self) -> None:
        self._client: Client | None = None
        self._unacknowledged: list[int] = []
        self._held: dict[str, tuple[str, bool]] = {}
        self._connected_at = inf
        self._subscribed = False
        self._backlog_until = None
        self._marker_payload = f'{{"marker":"{secrets.token_hex(4)}"}}'  # a backlog can hold older ones
        self._refusal: str | None = None

    def _keep_dialling(self) -> None:
        if self._dial is None:
            if self._monotonic() >= self._retry_at:
                self._dial, self._retry_at = Future(), inf
                Thread(target=self._connect, args=[self._dial], daemon=True).start()
        elif self._dial.done():
            dial, self._dial = self._dial, None
            try:
                self._client = dial.result()
            except (OSError, ValueError) as error:
                self._lose(
                    f"cannot reach the broker at {self._login}: {getattr(error, 'strerror', 0) or error}"
                )
            else:
                self._client.on_connect = self._on_connect
                self._client.on_subscribe = self._on_subscribe
                self._client.on_message = self._on_message

    def _connect(self, dial: Future[Client]) -> None:
        # Only name lookup, dialling and the TLS handshake can block, so only they get a thread.
        try:
            dial.set_result(self._login.connect(self._session, self._will))
        except Exception as error:
            dial.set_exception(error)

    def _exchange(self, client: Client) -> None:
        for _ in range(BATCH_PACKETS):
            if not self._readable():
                break
            client.loop_read()
        if client.want_write():
            client.loop_write()
        if self._held and not client.want_write():
            for topic, (payload, retain) in self._held.items():
                client.publish(topic, payload, 0, retain)
            self._held.clear()
        client.loop_misc()
        if client.socket() is None:
            self._lose(self._refusal or f"the broker at {self._login} hung up")
        elif self._backlog_until is not None and self._monotonic() > self._backlog_until:
            self._backlog_until = None

    def _readable(self) -> bool:
        descriptor = self.fileno()
        if descriptor is None:
            return False
        return self._holds_decrypted_bytes() or bool(select.select([descriptor], [], [], 0)[0])

    def _holds_decrypted_bytes(self) -> bool:
        connection = self._client and self._client.socket()
        return isinstance(connection, ssl.SSLSocket) and connection.pending() > 0

    def _lose(self, why: str) -> None:
        self.close()
        self._arrivals.append(LinkChange(False, why))
        self._retry_at = self._monotonic() + self._retry_seconds
        self._retry_seconds = min(2 * self._retry_seconds, LAST_RETRY_SECONDS)

    def _on_connect(
        self, client: Client, _user: None, flags: ConnectFlags, reason: ReasonCode, *_: object
    ) -> None:
        if reason.is_failure:
            self._refusal = f"the broker at {self._login} refused the login: {reason}"
            return
        self._connected_at, self._retry_seconds = self._monotonic(), FIRST_RETRY_SECONDS
        self._arrivals.append(LinkChange(True, f"connected to the broker at {self._login}"))
        # Without a session QoS 1 gains nothing, and Mosquitto's queue limit would cut retained messages off.
        client.subscribe([(topic, 1 if self._session else 0) for topic in self._topics])
        if flags.session_present:
            self._backlog_until = self._connected_at + LEAST_BACKLOG_SECONDS
            client.publish(self._marker, self._marker_payload, qos=1)

    def _on_subscribe(
        self, _client: Client, _user: None, _id: int, reasons: list[ReasonCode], *_: object
    ) -> None:
        self._subscribed = True
        for topic, reason in zip(self._topics, reasons, strict=False):
            if reason.is_failure:
                log.warning("The broker does not let this user read %r.", topic)

    def _on_message(self, _client: Client, _user: None, message: MQTTMessage) -> None:
        if message.qos and self._session:
            self._unacknowledged.append(message.mid)
        topic, payload = message.topic, bytes(message.payload)
        if topic == self._marker:
            if payload == self._marker_payload.encode():
                self._backlog_until = None
        elif len(payload) > self._max_payload_bytes:
            self._arrivals.append(Dropped("oversized"))
        else:
            receipt = message.mid << 32 | zlib.crc32(topic.encode() + payload) if message.qos else None
            backlog = self._backlog_until is not None
            self._arrivals.append(
                Message(payload, topic, bool(message.retain), backlog, message.dup, receipt)
            )
