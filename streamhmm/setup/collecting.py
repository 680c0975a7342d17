"""Fetches the announcements that a broker has retained."""

import logging
import time
from collections.abc import Sequence
from contextlib import closing

from streamhmm.errors import UserError
from streamhmm.transports.broker_login import BrokerLogin
from streamhmm.transports.mqtt import MqttSource
from streamhmm.transports.source import Dropped, LinkChange, Message, wait_for

log = logging.getLogger(__name__)

QUIET_SECONDS = 1.5  # nothing marks the end of the retained messages but a pause
MAX_SECONDS = 20
MAX_MESSAGE_BYTES = 16 * 2**20  # the list of 4,000 Zigbee devices
MAX_TOTAL_BYTES = 64 * 2**20


def collect(login: BrokerLogin, topics: Sequence[str]) -> dict[str, bytes]:
    """The last payload on each topic."""
    messages: dict[str, bytes] = {}
    size, last_news = 0, time.monotonic()
    deadline = last_news + MAX_SECONDS
    with closing(MqttSource(login, topics, max_payload_bytes=MAX_MESSAGE_BYTES)) as source:
        while time.monotonic() < min(deadline, last_news + QUIET_SECONDS):
            wait_for([source], QUIET_SECONDS / 10)
            arrivals = source.poll()
            for arrival in arrivals:
                match arrival:
                    case LinkChange(up=False):
                        raise UserError(arrival.detail)
                    case Dropped():
                        log.warning("Passed over a message of more than %d MB.", MAX_MESSAGE_BYTES >> 20)
                    case Message(payload, str(topic)):
                        messages[topic] = payload
                        size += len(topic) + len(payload)
            if size > MAX_TOTAL_BYTES:
                raise UserError(
                    f"the broker at {login} sent over {MAX_TOTAL_BYTES >> 20} MB of announcements"
                )
            if not source.ready or any(not isinstance(each, Message) or each.retained for each in arrivals):
                last_news = time.monotonic()
        if not source.ready:
            raise UserError(
                f"{login} did not answer as an MQTT broker; check the port, and whether it needs TLS"
            )
    return messages
