"""[homeassistant]: MQTT discovery."""

from streamhmm.config.section import Section


class HomeAssistantConfig(Section):
    enabled: bool = True
    prefix: str = "homeassistant"
