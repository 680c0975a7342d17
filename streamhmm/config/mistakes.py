"""Words each mistake in a TOML file for the person who typed it.

Neither a line nor a free value is ever quoted, since it may hold a password.
"""

import re
from collections.abc import Iterator
from tomllib import TOMLDecodeError
from typing import Any, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from streamhmm.errors import suggest

Place = tuple[str | int, ...]
Tables = dict[tuple[str, ...], list[str]]  # the keys that each table allows

_ANY = "<name>"  # a name of the user's choosing, or a position in a list
_VALUE_ADVICE = 'text, addresses and times go in "quotes", numbers are like 5 or 0.5, and flags true or false'
_ADVICE_BY_CHARACTER = {
    "[“”„‘’]": 'use straight quotes ("), not curly ones',  # noqa: RUF001
    "[\u00a0\u200b]": "the line holds an invisible character, as pasted text may; type it again",
}
_ADVICE_BY_COMPLAINT = {
    "Cannot declare": "put its keys under the first [table] of that name",
    "Cannot overwrite": "a key may stand only once in a [table]",
    "Expected ']'": 'a name with spaces or accents needs quotes, as in [sensors."front door"]',
    "Expected '='": "write key = value",
    "Unescaped '\\'": "put text with a backslash in 'single quotes'",
    "Illegal character '\\n'": "a closing quote is missing",
    "Invalid value": _VALUE_ADVICE,
    "Expected newline": _VALUE_ADVICE,
}
_CAUSES = {
    "missing": "this key is required",
    "string_type": "this should be text, in quotes",
    "bool_parsing": "this should be true or false",
    "float_parsing": "this should be a number, without a unit",
    "int_parsing": "this should be a whole number, without a unit",
    "tuple_type": "this should be a list, in square brackets",
    "list_type": "this should be a list, in square brackets",
}


def explain_syntax(text: str, error: TOMLDecodeError) -> str:
    complaint = str(error)
    number = re.search(r"at line (\d+)", complaint)  # or else "at end of document"
    line = text.split("\n")[int(number[1]) - 1 if number else -1].partition("#")[0]
    advice = [
        *(advice for pattern, advice in _ADVICE_BY_CHARACTER.items() if re.search(pattern, line)),
        *(advice for start, advice in _ADVICE_BY_COMPLAINT.items() if complaint.startswith(start)),
    ]
    return "; ".join([f"this is not valid TOML: {complaint}", *advice[:1]])


def explain_values(schema: type[BaseModel], error: ValidationError) -> Iterator[str]:
    tables = dict(_tables(schema, ()))
    for mistake in error.errors():
        key = ".".join(str(part) for part in mistake["loc"] if part != "[key]")
        yield f"{key}: {_cause(mistake, tables)}" if key else _cause(mistake, tables)


def _cause(mistake: ErrorDetails, tables: Tables) -> str:
    place = mistake["loc"]
    match mistake["type"]:
        case "extra_forbidden":
            return f"unknown key; {_meant_key(place, tables)}"
        case "enum" | "literal_error":
            choices = re.findall(r"'([^']*)'", mistake["ctx"]["expected"])
            return f"{mistake['input']!r} is not a choice; {suggest(str(mistake['input']), choices)}"
        case "model_type" | "dict_type" if (place[0], _ANY) in tables and len(place) <= 2:
            return f"each needs a table of its own, headed [{place[0]}.{_ANY}]"
        case "model_type" | "dict_type":
            return "this should be a [table] of keys"
        case other:
            return _CAUSES.get(other) or re.sub("^Input", "this", mistake["msg"]).removeprefix(
                "Value error, "
            )


def _meant_key(place: Place, tables: Tables) -> str:
    """TOML gives a key to the last heading above it, so a right key easily lands in the wrong table."""
    key = str(place[-1])
    here = next((keys for table, keys in tables.items() if _is_at(table, place[:-1])), [])
    homes = [
        f"[{'.'.join(table)}]" if table else "the top of the file, above every [table]"
        for table, keys in tables.items()
        if key in keys
    ]
    return f"did you mean it for {' or '.join(homes)}?" if homes else suggest(key, here)


def _is_at(table: tuple[str, ...], place: Place) -> bool:
    return len(table) == len(place) and all(a in (_ANY, b) for a, b in zip(table, place, strict=True))


def _tables(annotation: Any, place: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], list[str]]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        fields = {field.alias or name: field for name, field in annotation.model_fields.items()}
        yield place, list(fields)
        for key, field in fields.items():
            yield from _tables(field.annotation, (*place, key))
    else:
        inside = (*place, _ANY) if get_origin(annotation) in (dict, list, tuple) else place
        for argument in get_args(annotation):
            yield from _tables(argument, inside)
