"""From bytes to documents, and from documents to the values in them."""

import math
import re
import reprlib
from typing import Any

from pydantic_core import from_json

from streamhmm.config.sensors import as_text

MISSING = object()  # unlike null, which names a reading that has no value yet

Path = tuple[str, ...]


class Malformed(ValueError):  # noqa: N818
    """A message that concerns our sensors, but cannot be read."""


def quote(value: Any) -> str:
    """A value from the network, short and harmless enough for a log."""
    return reprlib.repr(value)


def parse(payload: bytes, pattern: re.Pattern[str] | None) -> Any:
    """The named groups of `pattern`; without one, JSON or else bare text."""
    if pattern is None and payload[0] in b'{["':
        try:
            return from_json(payload)
        except ValueError as error:
            raise Malformed(f"the message is not valid JSON: {error}") from None
    text = payload.decode(errors="replace")
    if pattern is None:
        return text
    if match := pattern.fullmatch(text):
        return {name: group for name, group in match.groupdict().items() if group is not None}
    raise Malformed(f"{quote(text)} does not have the adapter's form")


def split_path(text: str) -> Path:
    return tuple(text.split(".")) if text else ()


def find(document: Any, path: Path) -> Any:
    """The value that `path` leads to, or MISSING."""
    for key in path:
        if type(document) is dict:
            document = document.get(key, MISSING)
        elif type(document) is list and key.isdecimal() and int(key) < len(document):
            document = document[int(key)]
        else:
            return MISSING
    return document


def to_text(value: Any) -> str | None:
    if type(value) is str:
        return value.strip()
    return as_text(value) if type(value) in (bool, int, float) else None


def to_number(value: Any) -> float | None:
    """A finite number, whether it was sent as one or as text."""
    if type(value) not in (int, float, str):
        return None
    try:
        number = float(value)
    except (ValueError, OverflowError):
        return None
    return number if math.isfinite(number) else None
