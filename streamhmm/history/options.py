"""What a user can settle about a file that does not speak for itself."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    encoding: str = "utf-8"


DEFAULTS = ReadOptions()
