"""streamhmm retrain"""

from time import time

import click

from streamhmm.cli.options import config_option
from streamhmm.config import Config
from streamhmm.retraining import retrain
from streamhmm.storage.database import open_database
from streamhmm.storage.models import Outcome, model_name


@click.command()
@config_option
@click.option(
    "--force", is_flag=True, help="Use the new model even if it fails the gate, or after a rollback."
)
def command(config: Config, force: bool) -> None:
    """Learn from the journal and the labels, and use the result if it is better.

    The daemon does this every night. It may keep running, and takes up a new model by itself.
    """
    with open_database(config.state_dir, create=False) as database:
        decision = retrain(config, database, time(), force=force)
    verb = "Adopted" if decision.outcome is Outcome.ADOPTED else "Kept"
    click.echo(f"{verb} {model_name(decision.model_id)}. {decision.reason}")
