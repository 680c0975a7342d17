"""streamhmm run"""

import click

from streamhmm.cli.options import config_option
from streamhmm.config import Config
from streamhmm.daemon.service import Service


@click.command()
@config_option
@click.pass_context
def command(context: click.Context, config: Config) -> None:
    """Read the sensors, keep their journal, and publish what is going on, until stopped."""
    Service(context.meta["config_path"], config).run()
