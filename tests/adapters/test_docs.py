"""The examples in the manual."""

import re
import tomllib
from pathlib import Path

import pytest

from streamhmm.adapters import Decoder
from streamhmm.adapters.family import Family
from streamhmm.config import Config, load_toml
from tests.adapters.families import FAMILIES, check_example

DOCS = Path(__file__).parents[2] / "docs"


def toml_blocks(page):
    return re.findall(r"```toml\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)


@pytest.mark.parametrize("text", toml_blocks("devices.md"), ids=lambda _: "block")
def test_each_configuration_loads(text):
    config = Config.model_validate(tomllib.loads(text))
    assert bool(Decoder(config).topics) == bool(config.mqtt)


def test_every_family_is_listed():
    page = (DOCS / "devices.md").read_text()
    assert [name for name in FAMILIES if f"`{name}`" not in page] == ["mqtt"]


def test_the_users_own_adapter_does_what_its_example_says(tmp_path):
    (text,) = toml_blocks("adapters.md")
    (tmp_path / "acme.toml").write_text(text)
    (example,) = load_toml(tmp_path / "acme.toml", Family).examples
    check_example("acme", example, devices_dir=tmp_path)
