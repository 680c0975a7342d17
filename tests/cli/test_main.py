from pathlib import Path

import pytest
from click.testing import CliRunner

from streamhmm.cli import main, options
from streamhmm.cli.options import SERVICE_UNIT
from streamhmm.daemon import installing


def run(command):
    return CliRunner().invoke(main, command, catch_exceptions=False)


@pytest.fixture(autouse=True)
def machine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(options, "SERVICE_CONFIG", tmp_path / "etc/home.toml")
    monkeypatch.setattr(options, "SERVICE_UNIT", tmp_path / "streamhmm.service")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("stauts", "did you mean 'status'?"),
        ("help", "did you mean '--help'?"),
        ("xyz", "--help lists them"),
        ("--config home.toml status", "--config goes after the command"),
        ("status", "home.toml: no such file; name yours with --config, or run `streamhmm init`"),
    ],
)
def test_a_slip_is_pointed_the_right_way(command, message):
    result = run(command)
    assert result.exit_code
    assert message in result.stderr


def test_once_the_service_is_installed_its_state_is_the_one_taught():
    Path("etc").mkdir()
    for path in (Path("home.toml"), options.SERVICE_CONFIG):
        path.touch()
    run("skip 2026-08-03")
    options.SERVICE_UNIT.touch()
    run("skip 2026-12-24")
    assert run("skip --config home.toml").stdout == "2026-08-03 to 2026-08-03  other\n"
    assert run("skip --config etc/home.toml").stdout == "2026-12-24 to 2026-12-24  other\n"


def test_the_unit_is_looked_for_where_it_is_installed():
    assert SERVICE_UNIT.relative_to("/") == installing.UNIT
