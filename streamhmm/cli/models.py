"""streamhmm models"""

from datetime import datetime

import click

from streamhmm.cli.options import config_option, say_time
from streamhmm.config import Config
from streamhmm.storage.database import open_database
from streamhmm.storage.models import Models, model_name, starting_model

_LISTED_DECISIONS = 10


@click.command()
@click.argument("action", type=click.Choice(["list", "rollback", "reset"]), default="list")
@click.argument("model_id", metavar="[MODEL]", type=int, required=False)
@click.option("--all", "everything", is_flag=True, help="List every recorded decision, not just the latest.")
@config_option
def command(action: str, model_id: int | None, everything: bool, config: Config) -> None:
    """List, roll back and reset models. A running daemon takes up the change by itself.

    \b
    list              what each retraining decided, and which models are kept
    rollback [MODEL]  use that model again; by default, the one before this
    reset             use the starting model again

    After a rollback or reset, retraining waits for a week of new history or a new label.
    """
    if model_id is not None and action != "rollback":
        raise click.UsageError(f"only rollback takes a model's number; {action} does not")
    with open_database(config.state_dir, create=False) as database:
        models = Models(database)
        if action == "list":
            _list(models, config, everything)
            return
        with database.transaction():
            decision = models.roll_back(model_id) if action == "rollback" else models.reset()
            if decision.model_id is None:
                starting_model(config)  # its file may have gone since, which undoes the change
    click.echo(decision.reason)


def _list(models: Models, config: Config, everything: bool) -> None:
    for decision in reversed(models.history() if everything else models.history(_LISTED_DECISIONS)):
        when = say_time(decision.time, config)
        click.echo(f"{when}  {decision.outcome}; using {model_name(decision.model_id)}")
        click.echo(click.wrap_text(decision.reason, initial_indent="    ", subsequent_indent="    "))
    click.echo(f"In use: {model_name(models.current_id())}")
    kept = (
        f"{number} ({datetime.fromtimestamp(time, config.home.zone):%Y-%m-%d})"
        for number, time in models.kept().items()
    )
    click.echo(f"Kept: {', '.join(kept) or 'none yet'}")
