"""Every device file, and a way to play its examples."""

from pathlib import Path

from streamhmm.adapters import Decoder, Malformed
from streamhmm.adapters.family import Family, family_files
from streamhmm.config import Config, load_toml
from streamhmm.home import Report

FAMILIES = {name: load_toml(path, Family) for name, path in family_files(Path(__file__).parent).items()}
EXAMPLES = [(name, example) for name, family in FAMILIES.items() for example in family.examples]


def decoder_for(adapter, example, **settings):
    port = None if example.steps[0].topic else "hub"
    sensors = {"it": example.sensor.model_copy(update={"adapter": adapter, "serial": port})}
    return Decoder(
        Config(timezone="UTC", mqtt={}, serial={"hub": {"port": "tty"}}, sensors=sensors, **settings)
    )


def play(decoder, topic, payload):
    try:
        return (decoder.mqtt(topic, payload) if topic else decoder.serial("hub", payload)) or "nothing"
    except Malformed as error:
        return "malformed" if str(error).isprintable() and len(str(error)) < 500 else "unfit for a log"


def check_example(adapter, example, **settings):
    decoder = decoder_for(adapter, example, **settings)
    for step in example.steps:
        expected = step.expect
        if isinstance(expected, dict):
            implied = {"available": True} if "on" in expected else {}
            expected = [Report("it", **implied | expected)]
        outcome = play(decoder, step.topic, step.payload.encode())
        assert outcome == expected, f"{step} gave {outcome}"
    assert decoder.auto_off("it") == example.auto_off
