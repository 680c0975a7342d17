"""The words in a file's cells."""

import re
import unicodedata
from functools import lru_cache

from streamhmm.history.problems import quote
from streamhmm.home import State

# Apostrophes already there get one more, so that no two names are written alike.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_STATES = {
    **dict.fromkeys(("on", "1", "1.0", "true", "open", "home"), State.ON),
    **dict.fromkeys(("off", "0", "0.0", "false", "closed", "close", "not_home"), State.OFF),
    **dict.fromkeys(("unavailable", "unknown"), State.UNAVAILABLE),
}


def guard(text: str) -> str:
    """Keep a spreadsheet from running the text as a formula. `read_name` undoes this."""
    return f"'{text}" if _FORMULA.match(text) else text


def read_name(cell: str) -> str:
    name = unicodedata.normalize("NFC", cell.strip())
    return name[1:] if name.startswith("'") and _FORMULA.match(name) else name


@lru_cache(maxsize=256)
def read_state(cell: str) -> State:
    try:
        return _STATES[unicodedata.normalize("NFKC", cell).strip().lower()]
    except KeyError:
        raise ValueError(f"{quote(cell)} is not a state; use on, off or unavailable") from None


def slug(text: str) -> str:
    """The text without its letter case and punctuation: `Front Door` is `front_door`."""
    return re.sub(r"[\W_]+", "_", unicodedata.normalize("NFKC", text).casefold()).strip("_")
