"""The manual's links lead somewhere, and its reference is complete and true."""

import re
from pathlib import Path

import pytest

from streamhmm.cli import COMMANDS
from streamhmm.config import Config, load_config
from streamhmm.config.sources import MqttConfig
from tests.support.processes import streamhmm

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
REFERENCE = (ROOT / "docs/reference.md").read_text()
NAMES = [name for group in COMMANDS.values() for name in group]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_reference_example_loads(tmp_path):
    (path := tmp_path / "home.toml").write_text(re.search(r"```toml\n(.*?)```", REFERENCE, re.DOTALL)[1])
    assert load_config(path).home.meanings == {"nap": "sleeping"}


def test_the_reference_names_every_key_and_command():
    names = [*Config.model_fields, *MqttConfig.model_fields, *NAMES]
    assert [name for name in names if not re.search(rf"`\[?{name}\b", REFERENCE)] == []


@pytest.mark.parametrize("name", NAMES)
def test_every_command_has_help(name):
    assert f"Usage: streamhmm {name}" in streamhmm(name, "--help").stdout
