"""[web]: the page."""

from streamhmm.config.section import Port, Section


class WebConfig(Section):
    enabled: bool = True
    port: Port = 8787
