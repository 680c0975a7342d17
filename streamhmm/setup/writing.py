"""The text of a first configuration."""

import os
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from streamhmm.config.homeassistant import HomeAssistantConfig
from streamhmm.errors import UserError
from streamhmm.home import Kind, Room
from streamhmm.setup.proposing import Proposal, gather_warnings
from streamhmm.setup.text import printable

_WIDTH = 100
_INVERT_MAT = "invert = true  # weight closes a mat, and a closed contact reads as off\n"
_BY_HAND = """\
# More sensors can be added by hand, on any topic or serial port:
#
# [sensors.garden_door]
# kind = "entrance"
# topic = "home/garden_door"
#
# [serial.hub]
# port = "/dev/ttyACM0"
#
# [sensors.bed_mat]
# kind = "bed"
# serial = "hub"
"""


def configuration(timezone: str, mqtt: Mapping[str, Any], prefix: str, proposals: Sequence[Proposal]) -> str:
    blocks = [
        _comment("Written by `streamhmm init`. Check it with `streamhmm watch`, then start `streamhmm run`."),
        f"timezone = {_value(timezone)}\n" + 'state_dir = "state"  # history and models, beside this file\n',
        _table("mqtt", mqtt),
    ]
    if prefix != HomeAssistantConfig().prefix:
        blocks.append(_table("homeassistant", {"prefix": prefix}))
    blocks += [_comment(f"{text} ({', '.join(names)})") for text, names in gather_warnings(proposals).items()]
    blocks.append(
        _comment(f"kind: {', '.join(Kind)}. Here presence means that a resident's phone is home.")
        + _comment(f"room: {', '.join(Room)}.")
        + _comment(
            "On means open, occupied or moving. If `watch` shows the opposite, set or remove `invert = true`."
        )
    )
    for each in proposals:
        keys = {"kind": each.kind, "room": each.room, **each.settings}
        table = _table(f"sensors.{_key(each.name)}", keys)
        blocks.append(_comment(each.label) + table + (_INVERT_MAT if each.is_mat_on_contact else ""))
    return "\n".join([*blocks, _BY_HAND])


def check_is_new(path: Path) -> None:
    if os.path.lexists(path):
        raise UserError(f"{path} exists, and is left as it is; name another file with --output")
    if not path.parent.is_dir():
        raise UserError(f"{path}: there is no folder {path.parent}")


def write_new(path: Path, text: str, *, private: bool) -> None:
    mode = 0o600 if private else 0o666
    with open(path, "x", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.write(text)


def _comment(text: str) -> str:
    return "".join(f"# {line}\n" for line in textwrap.wrap(printable(text), _WIDTH, break_on_hyphens=False))


def _table(name: str, keys: Mapping[str, Any]) -> str:
    return f"[{name}]\n" + "".join(f"{pair}\n" for pair in _pairs(keys))


def _pairs(keys: Mapping[str, Any]) -> Iterator[str]:
    return (f"{key} = {_value(value)}" for key, value in keys.items() if value is not None)


def _key(name: str) -> str:
    return name if re.fullmatch(r"[a-z0-9_]+", name) else _value(name)


def _value(value: Any) -> str:
    match value:
        case bool():
            return str(value).lower()
        case int() | float():
            return str(value).removesuffix(".0")
        case [only]:
            return _value(only)
        case list():
            return f"[{', '.join(map(_value, value))}]"
        case dict():
            return f"{{ {', '.join(_pairs(value))} }}"
    return '"' + printable(str(value).replace("\\", "\\\\").replace('"', '\\"')) + '"'
