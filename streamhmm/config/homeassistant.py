"""[homeassistant]: MQTT discovery."""

from pydantic import field_validator

from streamhmm.config.section import Section


class HomeAssistantConfig(Section):
    enabled: bool = True
    prefix: str = "homeassistant"  # the discovery prefix set in Home Assistant

    @field_validator("prefix")
    @classmethod
    def _check_prefix(cls, prefix: str) -> str:
        if not prefix.isprintable() or not all(prefix.split("/")) or set(prefix) & set("+#"):
            raise ValueError(
                "it begins a topic, so it needs printable text, no + or #, and no / at either end"
            )
        return prefix
