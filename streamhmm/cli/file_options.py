"""Options for the commands that read files of events or labels."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from streamhmm.history import ReadOptions

HISTORY_FILE = click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)


def file_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give the command `options`, to pass to `read_events` and `read_labels`."""

    @click.option("--encoding", default="utf-8", help="For files that are not UTF-8, such as cp1252.")
    @wraps(command)
    def with_options(encoding: str, **others: Any) -> None:
        command(options=ReadOptions(encoding), **others)

    return with_options
