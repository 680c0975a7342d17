"""Options that several commands share."""

from datetime import datetime
from pathlib import Path

import click

from streamhmm.config import Config, load_config

FILE = click.Path(dir_okay=False, path_type=Path)
DATE = click.DateTime(["%Y-%m-%d"])
SERVICE_CONFIG = Path("/etc/streamhmm/home.toml")
SERVICE_UNIT = Path("/etc/systemd/system/streamhmm.service")  # unlike its configuration, anyone can see it


def usual_config() -> Path:
    """The service's comes first: the home.toml that it was copied from leads to a state that nobody reads."""
    return SERVICE_CONFIG if SERVICE_UNIT.exists() else Path("home.toml")


def say_time(moment: float, config: Config) -> str:
    return f"{datetime.fromtimestamp(moment, config.home.zone):%Y-%m-%d %H:%M}"


def _load(context: click.Context, _: click.Parameter, path: Path | None) -> Config | None:
    context.meta["config_path"] = path
    return load_config(path) if path else None


config_option = click.option(
    "--config",
    type=FILE,
    default=usual_config,
    envvar="STREAMHMM_CONFIG",
    callback=_load,
    help=f"The home's configuration.  [default: home.toml; once the service is installed, {SERVICE_CONFIG}]",
)
optional_config_option = click.option(
    "--config", type=FILE, callback=_load, help="The home's configuration, for its time zone and sensors."
)
