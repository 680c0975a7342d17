"""Replays the examples in every device file."""

from pathlib import Path

import pytest

from streamhmm.adapters import Decoder, Malformed
from streamhmm.adapters.family import Family, family_files
from streamhmm.config import Config, load_toml
from streamhmm.home import Report

FAMILIES = {name: load_toml(path, Family) for name, path in family_files(Path(__file__).parent).items()}
EXAMPLES = [
    pytest.param(name, example, id=f"{name}: {example.about}")
    for name, family in FAMILIES.items()
    for example in family.examples
]


def test_every_family_has_examples():
    assert [name for name, family in FAMILIES.items() if not family.examples] == []


@pytest.mark.parametrize(("adapter", "example"), EXAMPLES)
def test_example(adapter, example):
    port = "hub" if FAMILIES[adapter].transport == "serial" else None
    sensor = example.sensor.model_copy(update={"adapter": adapter, "serial": port})
    decoder = Decoder(
        Config(timezone="UTC", mqtt={}, serial={"hub": {"port": "tty"}}, sensors={"it": sensor})
    )
    for step in example.steps:
        payload = step.payload.encode()
        try:
            outcome = decoder.serial(port, payload) if port else decoder.mqtt(step.topic, payload)
        except Malformed:
            outcome = "malformed"
        if isinstance(step.expect, dict):
            implied = {"available": True} if "on" in step.expect else {}
            assert outcome == [Report("it", **implied | step.expect)], step
        else:
            assert (outcome or "nothing") == step.expect, step
    assert decoder.auto_off("it") == example.auto_off
