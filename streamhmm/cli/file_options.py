"""Options for the commands that read files of events or labels."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Any

import click

from streamhmm.config import Config
from streamhmm.errors import UserError
from streamhmm.history import DateOrder, ReadOptions
from streamhmm.storage.database import FILE_NAME

HISTORY_FILE = click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)

labels_option = click.option(
    "--labels", type=HISTORY_FILE, help="What was going on, for as much of the time as you know."
)


def file_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give the command `options`, to pass to `read_events` and `read_labels`."""

    @click.option(
        "--date-order",
        type=click.Choice(DateOrder, case_sensitive=False),
        help="How to read 03/04/2026, if no other date in the file shows it.",
    )
    @click.option("--skip-bad-rows", is_flag=True, help="Report rows that cannot be right, and go on.")
    @click.option(
        "--encoding",
        default=ReadOptions.encoding,
        callback=_check_encoding,
        help="For a file that is not UTF-8: cp1252, utf-16 and so on.",
    )
    @wraps(command)
    def with_options(date_order: DateOrder | None, skip_bad_rows: bool, encoding: str, **others: Any) -> None:
        command(options=ReadOptions(encoding, date_order, skip_bad_rows, progress=progress_bar), **others)

    return with_options


def check_output(output: Path, config: Config, *inputs: Path | None) -> None:
    """Before the slow work, which would otherwise be lost."""
    if not output.parent.is_dir():
        raise UserError(f"{output}: there is no folder {output.parent}")
    for path in (*inputs, config.state_dir / FILE_NAME):
        if path and path.exists() and output.exists() and path.samefile(output):
            raise UserError(f"that would overwrite {path}; name another file to write")


@contextmanager
def progress_bar(title: str, total: int) -> Iterator[Callable[[int], None]]:
    """Shown only on a terminal."""
    bar: Any
    with click.progressbar(length=total, label=title, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        yield lambda done: bar.update(done - bar.pos)


def _check_encoding(_: click.Context, __: click.Parameter, name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise click.BadParameter(f"{name!r} is not a text encoding; try cp1252 or utf-16") from None
    return name
