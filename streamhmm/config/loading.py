"""Reads a TOML file into a model, and words each mistake for the person who typed it."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from streamhmm.config.root import Config
from streamhmm.errors import UserError, suggest

Schema = TypeVar("Schema", bound=BaseModel)


def load_config(path: Path) -> Config:
    return load_toml(path, Config)


def load_toml(path: Path, schema: type[Schema]) -> Schema:
    try:
        document = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        return schema.model_validate(document, context={"folder": path.absolute().parent})
    except PermissionError:
        raise UserError(f"{path}: permission denied; the service's files need sudo") from None
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UserError(f"{path}: this is not UTF-8 text; save it as UTF-8") from None
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{path}: this is not valid TOML: {error}") from None
    except ValidationError as error:
        raise UserError("\n".join(f"{path}: {_explain(schema, each)}" for each in error.errors())) from None


def _explain(schema: type[BaseModel], mistake: ErrorDetails) -> str:
    place = mistake["loc"]
    match mistake["type"]:
        case "extra_forbidden":
            cause = f"unknown key; {suggest(str(place[-1]), _keys_at(schema, place[:-1]))}"
        case "enum" | "literal_error":
            choices = re.findall(r"'([^']*)'", mistake["ctx"]["expected"])
            cause = f"{mistake['input']!r} is not a choice; {suggest(str(mistake['input']), choices)}"
        case "missing":
            cause = "this key is required"
        case "model_type" | "dict_type":
            cause = "this should be a [table] of keys"
        case "tuple_type" | "list_type":
            cause = "this should be a list, in square brackets"
        case _:
            cause = mistake["msg"].removeprefix("Value error, ")
    key = ".".join(str(part) for part in place if part != "[key]")
    return f"{key}: {cause}" if key else cause


def _keys_at(annotation: Any, place: Sequence[str | int]) -> Iterator[str]:
    """The keys allowed in the table that `place` leads to."""
    if get_origin(annotation) in (dict, list, tuple):
        for inner in get_args(annotation):
            yield from _keys_at(inner, place[1:])
    elif isinstance(annotation, type) and issubclass(annotation, BaseModel):
        fields = {field.alias or name: field for name, field in annotation.model_fields.items()}
        if not place:
            yield from fields
        elif field := fields.get(str(place[0])):
            yield from _keys_at(field.annotation, place[1:])
    else:
        for alternative in get_args(annotation):
            yield from _keys_at(alternative, place)
