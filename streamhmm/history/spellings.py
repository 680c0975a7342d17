"""Times in other spellings than ISO 8601: typed by hand, saved by a spreadsheet, or counted from 1970."""

import re
import unicodedata
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from streamhmm.home import DAY

_SPREADSHEET_EPOCH = datetime.fromisoformat("1899-12-30")
_NUMBER = re.compile(r"(?P<whole>\d+)(?:[.,](?P<fraction>\d+))?")
_CLOCK = re.compile(
    r"""(?P<hour>\d\d?) : (?P<minute>[0-5]\d) (?: : (?P<second>[0-5]\d(?:[.,]\d+)?) )?
        \s* (?: (?P<half>[ap])\.?m\.? )?
        \s* (?P<utc>Z|UTC|GMT)? (?P<offset>[+-]\d\d(?::?\d\d)?)?""",
    re.IGNORECASE | re.VERBOSE,
)
_DATE_AND_CLOCK = re.compile(
    rf"(?P<date>.{{6,40}}?) (?: (?:\ at\ |[\s,T]+) {_CLOCK.pattern} )?", _CLOCK.flags
)


def is_clock(text: str) -> bool:
    """Whether it is a time of day with no date."""
    return bool(_CLOCK.fullmatch(text.strip()))


def parse_spelling(text: str, midnight: Callable[[str], datetime]) -> datetime:
    """The moment, with a zone only if the text has one. Raises ValueError."""
    text = unicodedata.normalize("NFKC", text).strip()
    if number := _NUMBER.fullmatch(text):
        return _from_number(number["whole"], number["fraction"] or "0")
    if not (parts := _DATE_AND_CLOCK.fullmatch(text)):
        raise ValueError
    moment = midnight(parts["date"]) + _since_midnight(parts)
    if parts["offset"]:
        return moment.replace(tzinfo=datetime.fromisoformat(f"2000-01-01T00:00{parts['offset']}").tzinfo)
    return moment.replace(tzinfo=UTC) if parts["utc"] else moment


def _since_midnight(parts: re.Match[str]) -> timedelta:
    hour = int(parts["hour"] or 0)
    if parts["half"]:
        if hour > 12:
            raise ValueError
        hour = hour % 12 + (12 if parts["half"] in "pP" else 0)
    seconds = float((parts["second"] or "0").replace(",", "."))
    elapsed = timedelta(hours=hour, minutes=int(parts["minute"] or 0), seconds=seconds)
    if elapsed.total_seconds() > DAY:  # a diary may end a day at 24:00
        raise ValueError
    return elapsed


def _from_number(whole: str, fraction: str) -> datetime:
    """Days, seconds and milliseconds are told apart by their number of digits."""
    value = float(f"{whole}.{fraction}")
    match len(whole):
        case 5:
            # Nine decimals of a day resolve milliseconds; with fewer, parts of a second are rounding noise.
            return _SPREADSHEET_EPOCH + timedelta(seconds=round(value * DAY, 3 if len(fraction) >= 9 else 0))
        case 10:
            return datetime.fromtimestamp(value, UTC)
        case 13:
            return datetime.fromtimestamp(value / 1000, UTC)
    raise ValueError
