"""streamhmm install"""

import os

import click

from streamhmm.adapters import Decoder
from streamhmm.cli.options import SERVICE_CONFIG, config_option
from streamhmm.config import Config
from streamhmm.daemon.installing import install
from streamhmm.errors import UserError


@click.command()
@config_option
@click.pass_context
def command(context: click.Context, config: Config) -> None:
    """Install the daemon as a systemd service, and start it. Needs sudo.

    The first time, the configuration and any history are copied for the service. After that they are left
    as they are, so this also finishes an upgrade.
    """
    if os.geteuid():
        raise UserError("installing a service needs sudo")
    Decoder(config)  # a sensor without a source is better reported here than in the service's log
    install(context.meta["config_path"], config)
    click.echo(f"The service is running on {SERVICE_CONFIG}; edit that copy from now on.")
    click.echo("Other commands now use it too, with sudo. See how it is doing: sudo streamhmm status")
