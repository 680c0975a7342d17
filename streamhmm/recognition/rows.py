"""Named tuples of arrays that have one row for each step."""

from typing import NamedTuple, TypeVar

import numpy as np

Rows = TypeVar("Rows", bound=NamedTuple)


def joined(earlier: Rows, later: Rows) -> Rows:
    return earlier._make(map(np.concatenate, zip(earlier, later, strict=True)))


def after(rows: Rows, count: int) -> Rows:
    return rows._make([part[count:] for part in rows])
