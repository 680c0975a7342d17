"""The one kind of error that users are meant to read."""

from collections.abc import Iterable
from difflib import get_close_matches


class UserError(Exception):
    """Something the user can put right. The message names the place and the cause; no traceback is shown."""


def suggest(mistake: str, choices: Iterable[str], otherwise: str = "") -> str:
    """The end of an error message: the nearest valid choice, or all of them when none is near."""
    spellings = {choice.lower(): choice for choice in choices}
    if nearest := get_close_matches(mistake.lower(), spellings, n=1, cutoff=0.55):
        return f"did you mean {spellings[nearest[0]]!r}?"
    return otherwise or (f"choose from {', '.join(spellings.values())}" if spellings else "none is defined")
