"""Reads a TOML file into a model."""

import tomllib
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from streamhmm.config.mistakes import explain_syntax, explain_values
from streamhmm.config.root import Config
from streamhmm.errors import UserError

Schema = TypeVar("Schema", bound=BaseModel)


def load_config(path: Path) -> Config:
    return load_toml(path, Config)


def load_toml(path: Path, schema: type[Schema]) -> Schema:
    text = _read(path)
    try:
        return schema.model_validate(tomllib.loads(text), context={"folder": path.absolute().parent})
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{path}: {explain_syntax(text, error)}") from None
    except ValidationError as error:
        raise UserError("\n".join(f"{path}: {each}" for each in explain_values(schema, error))) from None


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        raise UserError(f"{path}: no such file; name yours with --config, or run `streamhmm init`") from None
    except PermissionError:
        raise UserError(f"{path}: permission denied; the service's files need sudo") from None
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UserError(f"{path}: this is not UTF-8 text; save it as UTF-8") from None
