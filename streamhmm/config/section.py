"""What every section of a TOML file has in common."""

import re
from datetime import time
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo


class Section(BaseModel):
    # Inputs stay out of errors because one of them may be a password.
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, hide_input_in_errors=True)


def _beside_file(path: Path, info: ValidationInfo) -> Path:
    folder: Path = info.context["folder"] if info.context else Path()
    try:
        return folder / path.expanduser()
    except RuntimeError:
        raise ValueError(f"{path.parts[0]} is nobody's home folder; yours is ~/") from None


def _refuse_flag(value: Any) -> Any:
    """pydantic would read `retention_days = true` as one day."""
    if isinstance(value, bool):
        raise ValueError("this should be a number, or be left out")
    return value


def _on_the_clock(value: Any) -> str:
    """pydantic would read 11 as seconds past midnight, and keep an offset that nothing here honours."""
    if not (found := re.fullmatch(r"([01]?\d|2[0-3])((:[0-5]\d){1,2})", str(value))):
        raise ValueError('this should be a time on the 24-hour clock, such as "07:30"')
    return found[1].zfill(2) + found[2]


LocalPath = Annotated[Path, AfterValidator(_beside_file)]
TimeOfDay = Annotated[time, BeforeValidator(_on_the_clock)]
Whole = Annotated[int, BeforeValidator(_refuse_flag)]
Number = Annotated[float, BeforeValidator(_refuse_flag)]
Port = Annotated[Whole, Field(ge=1, le=65535)]
