"""Options that several commands share."""

from pathlib import Path

import click

from streamhmm.config import Config, load_config

FILE = click.Path(dir_okay=False, path_type=Path)
SERVICE_CONFIG = Path("/etc/streamhmm/home.toml")


def usual_config() -> Path:
    local = Path("home.toml")
    return SERVICE_CONFIG if SERVICE_CONFIG.parent.exists() and not local.exists() else local


def _load(context: click.Context, _: click.Parameter, path: Path | None) -> Config | None:
    context.meta["config_path"] = path
    return load_config(path) if path else None


config_option = click.option(
    "--config",
    type=FILE,
    default=usual_config,
    envvar="STREAMHMM_CONFIG",
    show_default=f"home.toml, or else {SERVICE_CONFIG}",
    callback=_load,
    help="The home's configuration.",
)
optional_config_option = click.option(
    "--config", type=FILE, callback=_load, help="The home's configuration, for its time zone and sensors."
)
