"""[alerts]: limits and delivery."""

from streamhmm.config.section import Section


class AlertsConfig(Section):
    enabled: bool = True
