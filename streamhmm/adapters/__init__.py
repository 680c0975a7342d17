"""Turns messages into reports about sensors, as the files in devices/ describe. No I/O after start-up."""

from streamhmm.adapters.decoder import Decoder
from streamhmm.adapters.payloads import Malformed

__all__ = ["Decoder", "Malformed"]
