"""streamhmm demo"""

import os
import sys
from math import inf

import click

from streamhmm.config.web import WebConfig
from streamhmm.demo import run_demo

_UNATTENDED_SECONDS = 30


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=WebConfig().port,
    show_default=True,
    help="For the page. If it is busy, another is used.",
)
@click.option(
    "--speed",
    type=click.IntRange(1, 10_000),
    default=240,
    show_default=True,
    help="Times real speed. Lulls go faster still.",
)
@click.option(
    "--seconds",
    type=click.IntRange(min=1),
    help=f"Stop after this long.  [default: at Ctrl-C on a terminal, otherwise {_UNATTENDED_SECONDS}]",
)
def command(port: int, speed: int, seconds: int | None) -> None:
    """Watch a simulated home play through the real daemon, on the terminal and on the page.

    It needs no broker, hardware or download, and leaves nothing behind.
    """
    on_terminal = sys.stdout.isatty() and os.environ.get("TERM") not in ("dumb", "unknown")
    run_demo(port, speed, seconds or (inf if on_terminal else _UNATTENDED_SECONDS), on_terminal)
