"""The one check that every label passes, however it was given."""

from collections.abc import Iterable
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import Field

from streamhmm.errors import UserError
from streamhmm.home import DAY, MINUTE, Label, check_activity_name, format_time
from streamhmm.labelling.messages import Message
from streamhmm.labelling.times import read_stretch

MAX_DAYS = 31  # a long holiday; more is a slip in a date
_CLOCK_SLACK = 2 * MINUTE  # a sender's clock may run this far ahead of ours

_Words = Annotated[str, Field(max_length=100)]


class LabelRequest(Message):
    activity: _Words
    start: _Words
    end: _Words = "now"

    def resolve(self, now: float, zone: ZoneInfo, known: Iterable[str]) -> Label:
        """The label meant, or a UserError. A known activity keeps its spelling, whatever case is given."""
        start, end = read_stretch(self.start, self.end, now, zone)
        if start < 0 or end - start > MAX_DAYS * DAY:
            raise UserError(f"a label can cover at most {MAX_DAYS} days, since 1970; check the dates")
        if end > now + _CLOCK_SLACK or start == now:
            moment = format_time(round(now), zone)
            raise UserError(f"that ends in the future, as it is now {moment}; label only what has happened")
        return Label(start, min(end, now), self._name(set(known)))

    def _name(self, known: set[str]) -> str:
        name = self.activity.strip()
        if name not in known:
            name = {each.casefold(): each for each in sorted(known)}.get(name.casefold(), name)
        try:
            return check_activity_name(name)
        except ValueError as error:
            raise UserError(str(error)) from None
