"""Ids and topics, which must never change: Home Assistant ties history and automations to them."""

import re
import unicodedata
from hashlib import sha256

from streamhmm.config import Config


def readable(name: str) -> str:
    """The name's Latin letters and digits, in lower case and joined by underscores. May be empty."""
    unaccented = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "_".join(re.findall("[a-z0-9]+", unaccented.lower()))


def safe_id(name: str) -> str:
    """Differs for different names, depends on no other name, and never holds two underscores in a row."""
    plain = readable(name)
    return name if plain == name else f"{plain or 'x'}-{sha256(name.encode()).hexdigest()[:10]}"


class Topics:
    def __init__(self, config: Config) -> None:
        self.device_id = f"streamhmm_{safe_id(config.name)}"
        self.discovery = f"{config.homeassistant.prefix}/device/{self.device_id}/config"
        self.birth = f"{config.homeassistant.prefix}/status"
        self._base = config.topic("homeassistant")
        self.activity = f"{self._base}/activity"
        self.confidence = f"{self._base}/confidence"
        self.label = f"{self._base}/label"
        self.set_label = f"{self._base}/label/set"
        self.retrain = f"{self._base}/retrain"

    def steady(self, activity: str) -> str:
        return f"{self._base}/is/{safe_id(activity)}"
