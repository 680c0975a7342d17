"""Options that several commands share."""

from pathlib import Path

import click

from streamhmm.config import Config, load_config

FILE = click.Path(dir_okay=False, path_type=Path)


def _load(context: click.Context, _: click.Parameter, path: Path | None) -> Config | None:
    context.meta["config_path"] = path
    return load_config(path) if path else None


config_option = click.option(
    "--config",
    type=FILE,
    default="home.toml",
    envvar="STREAMHMM_CONFIG",
    show_default=True,
    callback=_load,
    help="The home's configuration.",
)
optional_config_option = click.option(
    "--config", type=FILE, callback=_load, help="The home's configuration, for its time zone and sensors."
)
