"""The command line. Each command is `command` in a module of its own, imported only when it is used."""

import logging
import os
from importlib import import_module
from typing import Any

import click

from streamhmm.errors import UserError, suggest

# Summaries stand here so that --help need not import numpy.
COMMANDS = {
    "Start": {
        "demo": "Watch a simulated home.",
        "init": "Write a configuration from the devices on a broker.",
        "watch": "Show each message as received and as understood.",
        "run": "Run the daemon.",
        "install": "Install the daemon as a systemd service.",
    },
    "Look after": {
        "status": "Show sources, sensors and the model in use.",
        "alerts": "List, snooze, pause and test care alerts.",
        "backup": "Copy the state to one file.",
        "reinvert": "Correct a sensor's history after changing its invert.",
    },
    "Teach": {
        "label": "Say what was going on.",
        "skip": "Mark dates that should not be learned from.",
        "retrain": "Learn from the journal, and keep the result if it is better.",
        "models": "List, roll back and reset models.",
    },
    "Work with files": {
        "import": "Add past events or labels to the journal.",
        "export": "Print events, episodes or labels as CSV.",
        "train": "Fit a model to a file of events.",
        "replay": "Print the activities in a file of events.",
        "evaluate": "Measure accuracy on your own labelled days.",
    },
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for group in COMMANDS.values() for name in group]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        # Our matrices are small: a pool of BLAS threads would only cost memory and start-up time.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        module = "import_" if cmd_name == "import" else cmd_name
        command: click.Command = import_module(f"streamhmm.cli.{module}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and args[0].startswith("--config"):
            ctx.fail("--config goes after the command, as in: streamhmm status --config home.toml")
        return super().parse_args(ctx, args)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        names = self.list_commands(ctx)
        if args[0] not in names and not ctx.resilient_parsing:
            hint = suggest(args[0], [*names, "--help", "--version"], otherwise="--help lists them")
            ctx.fail(f"there is no command {args[0]!r}; {hint}")
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, summaries in COMMANDS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(8), summary) for name, summary in summaries.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise click.ClickException(str(error)) from None
        except BrokenPipeError:
            raise  # click ends quietly when the reader has gone
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}") from None


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="streamhmm")
def main() -> None:
    """Tell what is going on at home from door, bed, fridge and other binary sensors."""
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s: %(message)s")
    logging.getLogger("streamhmm").setLevel(logging.INFO)
