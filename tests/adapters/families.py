"""Every device file, and a way to play its examples."""

from pathlib import Path

from streamhmm.adapters import Decoder, Malformed
from streamhmm.adapters.family import Family, family_files
from streamhmm.config import Config, load_toml

FAMILIES = {name: load_toml(path, Family) for name, path in family_files(Path(__file__).parent).items()}
EXAMPLES = [(name, example) for name, family in FAMILIES.items() for example in family.examples]


class Player:
    """Decodes for one sensor, named "it"."""

    def __init__(self, adapter, example):
        self._port = "hub" if FAMILIES[adapter].transport == "serial" else None
        sensors = {"it": example.sensor.model_copy(update={"adapter": adapter, "serial": self._port})}
        self.decoder = Decoder(
            Config(timezone="UTC", mqtt={}, serial={"hub": {"port": "tty"}}, sensors=sensors)
        )

    def play(self, topic, payload):
        try:
            reports = self.decoder.serial("hub", payload) if self._port else self.decoder.mqtt(topic, payload)
        except Malformed as error:
            return "malformed" if str(error).isprintable() and len(str(error)) < 500 else "unfit for a log"
        return reports or "nothing"
