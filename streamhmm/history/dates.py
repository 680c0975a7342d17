"""Dates as people spell them. Nothing is guessed: an order of day and month has to be evident or given."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from functools import cached_property

from streamhmm.errors import UserError
from streamhmm.history.options import DateOrder

_UNORDERED = re.compile(r"(?<![\d/.:-])\d\d?([/.-]) ?\d\d?\1 ?(?:\d{4}|\d\d)(?![\d/:])")
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*", re.IGNORECASE)
_PART = re.compile(r"(\d+)(?:st|nd|rd|th)?|([a-z]{3})[a-z]*", re.IGNORECASE)
_EVIDENT = ("%Y %m %d", "%d %b %Y", "%b %d %Y", "%Y %b %d", "%d %b %y", "%b %d %y")
_BY_ORDER = {
    DateOrder.DMY: ("%d %m %Y", "%d %m %y"),
    DateOrder.MDY: ("%m %d %Y", "%m %d %y"),
    DateOrder.YMD: ("%y %m %d",),
}


class AmbiguousDateError(UserError):
    """The caller adds the place."""


class DateReader:
    def __init__(self, order: DateOrder | None, lines: Callable[[], Iterable[str]]) -> None:
        """`lines` gives the whole file, which is searched only if a date such as 03/04/2026 turns up."""
        self._order = order
        self._lines = lines

    def midnight(self, text: str) -> datetime:
        """The start of the day, with no zone. Raises ValueError."""
        text = _WEEKDAY.sub("", text).strip(" ,.")
        if not _UNORDERED.fullmatch(text):
            meanings = {_parse(text, _EVIDENT)}
        else:
            meanings = {_parse(text, _BY_ORDER[order]) for order in self._orders}
        days = sorted(day for day in meanings if day)
        if not days:
            raise ValueError
        if len(meanings) > 1:
            raise AmbiguousDateError(
                f"the date {text} is ambiguous: it could be {' or '.join(f'{day:%d %B %Y}' for day in days)}"
                f", and the file's other dates do not settle the order of day and month. "
                f"Give {' or '.join(f'--date-order {order}' for order in self._orders)}"
            )
        return days[0]

    @cached_property
    def _orders(self) -> list[DateOrder]:
        """Those that make sense of the most dates in the file."""
        if self._order:
            return [self._order]
        dates = {match[0] for line in self._lines() for match in _UNORDERED.finditer(line)}
        fits = {order: sum(bool(_parse(text, _BY_ORDER[order])) for text in dates) for order in DateOrder}
        best = [order for order in DateOrder if fits[order] == max(fits.values())]
        # Wherever dates are written with dots, the day comes first.
        return [DateOrder.DMY] if DateOrder.DMY in best and all("." in text for text in dates) else best


def _parse(text: str, patterns: Iterable[str]) -> datetime | None:
    parts = " ".join(number or month for number, month in _PART.findall(text))
    for pattern in patterns:
        with suppress(ValueError):
            return datetime.strptime(parts, pattern)  # noqa: DTZ007
    return None
