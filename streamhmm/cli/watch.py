"""streamhmm watch"""

from contextlib import closing, suppress

import click

from streamhmm.cli.options import config_option
from streamhmm.config import Config
from streamhmm.errors import UserError
from streamhmm.setup.watching import Watcher


@click.command()
@config_option
def command(config: Config) -> None:
    """Show each message as received and as understood, until Ctrl-C. A running daemon is not disturbed."""
    if not config.sensors and not config.serial:
        raise UserError("there are no [sensors.*] to watch; `streamhmm init` can find them")
    with suppress(KeyboardInterrupt), closing(Watcher(config).lines()) as lines:
        for line in lines:
            click.echo(line)
