"""Recognises the common shapes of Home Assistant's value templates. They are never evaluated."""

import re
from typing import NamedTuple

from streamhmm.adapters.family import ANY_OTHER

MAX_LENGTH = 300  # the shapes below are far shorter, and this bounds the matching

_TEXT = r"""(?:'[^'\\]*'|"[^"\\]*")"""
_KEY = r"""\.\w+|\[\d+\]|\['[^'.\\]+'\]|\["[^".\\]+"\]"""
_VALUE = rf"(?:value_json(?P<path>(?:{_KEY})*)|value)(?: ?\| ?is_defined)?"
_TEST = rf"{_VALUE}(?: ?== ?(?P<equals>{_TEXT}|\d+|[Tt]rue|[Ff]alse))?"
_SHAPES = [
    re.compile(rf"\{{\{{ ?{_TEST} ?\}}\}}"),
    re.compile(rf"\{{\{{ ?(?P<yes>{_TEXT}) ?if {_TEST} else ?(?P<no>{_TEXT}) ?\}}\}}"),
    re.compile(
        rf"\{{%-? ?if {_TEST} ?-?%\}}(?P<yes>[^{{]*)\{{%-? ?else ?-?%\}}(?P<no>[^{{]*)\{{%-? ?endif ?-?%\}}"
    ),
]


class Source(NamedTuple):
    """What stands in the message when the template gives each of two results."""

    field: str
    on: list[str]
    off: list[str]


def recognise(template: str | None, on: str, off: str) -> Source | None:
    """None if the template has another shape, or can never give `on` and `off`."""
    text = " ".join((template or "{{ value }}").split())
    if len(text) > MAX_LENGTH or not (
        match := next(filter(None, (s.fullmatch(text) for s in _SHAPES)), None)
    ):
        return None
    parts = match.groupdict()
    field = ".".join(_bare(key.strip(".[]")) for key in re.findall(_KEY, parts["path"] or ""))
    if parts["equals"]:
        passes, fails = [_bare(parts["equals"])], [ANY_OTHER]
    elif "yes" not in parts:
        return Source(field, [on], [off])
    elif parts["path"] is None:
        return None  # any text at all would pass the test
    else:
        passes, fails = ["true", "1"], ["false", "0"]
    results = _bare(parts.get("yes", "true")).lower(), _bare(parts.get("no", "false")).lower()
    outcomes = {results: Source(field, passes, fails), results[::-1]: Source(field, fails, passes)}
    return outcomes.get((on.lower(), off.lower()))


def _bare(text: str) -> str:
    return text.strip(" '\"")
