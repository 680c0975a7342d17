"""What a caller can settle about a file that does not speak for itself."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from enum import StrEnum
from math import inf

# Given a title and the amount of work, opens a function that is told how much of it is done.
Progress = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]


def no_progress(title: str, total: int) -> AbstractContextManager[Callable[[int], None]]:
    return nullcontext(lambda done: None)


class DateOrder(StrEnum):
    DMY = "dmy"
    MDY = "mdy"
    YMD = "ymd"


@dataclass(frozen=True)
class ReadOptions:
    encoding: str = "utf-8-sig"
    date_order: DateOrder | None = None  # None: the file's own dates must settle it
    skip_bad_rows: bool = False
    latest: float = inf  # a later time cannot be right
    progress: Progress = no_progress


DEFAULTS = ReadOptions()
