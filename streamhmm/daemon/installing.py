"""Lays out the service's files, and has systemd start it. A second run overwrites no data."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from streamhmm.config import Config, load_config
from streamhmm.errors import UserError
from streamhmm.storage.database import FILE_NAME, open_database
from streamhmm.storage.lock import daemon_is_running
from streamhmm.storage.upkeep import back_up
from streamhmm.transports.broker_login import CREDENTIAL

NAME = "streamhmm"  # of the unit, its user and its group
SETTINGS = Path("etc", NAME)
STATE = Path("var/lib", NAME)
UNIT = Path("etc/systemd/system", f"{NAME}.service")
COMMAND = Path("usr/local/bin", NAME)
USUAL_PYTHON = "/opt/streamhmm/bin/python"
HIDDEN_FROM_SERVICE = ("/home", "/root", "/tmp")


def install(config_path: Path, config: Config) -> None:
    for python in filter(_is_hidden, (Path(sys.prefix), Path(sys.base_prefix))):
        raise UserError(f"the service cannot see {python}; use `sudo make install` with the system's Python")
    if subprocess.run(["id", NAME], capture_output=True).returncode:
        _run("useradd", "--system", "--user-group", "--no-create-home", "--shell", "/usr/sbin/nologin", NAME)
    root = Path("/")
    lay_out(config_path, config, root)
    _run("chown", "-R", f"root:{NAME}", root / SETTINGS)
    _run("chown", "-R", f"{NAME}:{NAME}", root / STATE)
    _run("systemctl", "daemon-reload")
    _run("systemctl", "enable", NAME)
    _run("systemctl", "restart", NAME)


def lay_out(config_path: Path, config: Config, root: Path) -> None:
    settings = root / SETTINGS
    if not (settings / "home.toml").exists():
        _adopt(config_path.absolute(), config, settings, root / STATE)
    (settings / CREDENTIAL).touch(mode=0o600)  # the unit does not start without it
    for path in (UNIT, COMMAND):
        (root / path).parent.mkdir(parents=True, exist_ok=True)
    unit = files("streamhmm.systemd").joinpath(UNIT.name).read_text(encoding="utf-8")
    (root / UNIT).write_text(unit.replace(USUAL_PYTHON, sys.executable), encoding="utf-8")
    if not (root / COMMAND).exists():
        (root / COMMAND).symlink_to(Path(sys.executable).with_name(NAME))


def _adopt(config_path: Path, config: Config, settings: Path, state: Path) -> None:
    """Copy the configuration, the files it names and any history, so that its relative paths still hold."""
    folder = config_path.parent
    if config.state_dir != folder / "state":
        raise UserError(f"{config_path}: the service keeps its state in /{STATE}; remove state_dir first")
    if daemon_is_running(config.state_dir):
        raise UserError(f"a daemon is running on {config.state_dir}; stop it, as the service takes its place")
    for directory, mode in ((settings, 0o750), (state, 0o700)):
        directory.mkdir(parents=True, exist_ok=True)
        directory.chmod(mode)
    for path in _files_named(config):
        if path.is_relative_to(folder) and ".." not in path.relative_to(folder).parts:
            _copy(path, settings / path.relative_to(folder), 0o640)
    _copy(config_path, draft := settings / "home.toml.new", 0o640)
    for path in _files_named(load_config(draft)):
        if not path.exists() or (_is_hidden(path) and not path.is_relative_to(settings)):
            raise UserError(
                f"the service would not find {path}; put it beside {config_path.name}, under a relative path"
            )
    if (config.state_dir / FILE_NAME).exists() and not (state / FILE_NAME).exists():
        with open_database(config.state_dir) as database:
            back_up(database, state / FILE_NAME)
    if not (settings / "state").is_symlink():
        (settings / "state").symlink_to(state)
    if (folder / CREDENTIAL).exists():
        _copy(folder / CREDENTIAL, settings / CREDENTIAL, 0o600)
    draft.rename(settings / "home.toml")  # last, because it marks the adoption as done


def _files_named(config: Config) -> Iterator[Path]:
    # In a clone, that folder holds the built-in adapters, and copies would hide those of every upgrade.
    for path in config.devices_dir.glob("*.toml"):
        built_in = files("streamhmm.devices") / path.name
        if not built_in.is_file() or built_in.read_bytes() != path.read_bytes():
            yield path
    named = [config.model, *((config.mqtt.ca_file, config.mqtt.password_file) if config.mqtt else ())]
    yield from filter(None, named)


def _is_hidden(path: Path) -> bool:
    return any(path.is_relative_to(folder) for folder in HIDDEN_FROM_SERVICE)


def _copy(source: Path, target: Path, mode: int) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
    target.chmod(mode)


def _run(*command: str | Path) -> None:
    if subprocess.run(command).returncode:
        raise UserError(f"`{' '.join(map(str, command))}` failed")
