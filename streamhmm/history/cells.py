"""Keeps names from being run as formulas by a spreadsheet, in a way that reading undoes."""

import re

# Apostrophes already there get one more, so that no two names are written alike.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def guard(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
