"""Times as people say them: 7:30, yesterday 11pm, monday 14:00, 20m ago, now."""

import re
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from streamhmm.errors import UserError
from streamhmm.home import DAY, HOUR, MINUTE, local_date, parse_time

_UNITS = {"m": MINUTE, "h": HOUR, "d": DAY}
_AMOUNT = r"(\d{1,4}(?:\.\d+)?) ?(m(?:in(?:ute)?s?)?|h(?:ours?)?|d(?:ays?)?) ?"
_AGO = re.compile(rf"(?:{_AMOUNT})+(?:ago)?")
_CLOCK = re.compile(r"(?:(?P<day>[a-z]+|\d{4}-\d\d-\d\d) )?(?P<clock>\d\d?:\d\d|\d\d?(?::\d\d)? ?[ap]m)")
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_EXAMPLES = "18:30, 'yesterday 11pm', 'monday 14:00', '20m ago', now, or 2026-03-04T18:30"
# An end such as 07:00 may be on the next day, but one nearly a day later is two times swapped.
_LONGEST_NIGHT = 18 * HOUR


def read_stretch(start: str, end: str, now: float, zone: ZoneInfo) -> tuple[float, float]:
    """A start with no date is the latest such time; an end with none is the first such time after it."""
    first = max((each for each in _moments(start, now, zone) if each <= now), default=None)
    if first is None:
        raise UserError(f"{start!r} is in the future; label only what has happened")
    ends = _moments(end, now, zone, near=first)
    last = min((each for each in ends if each > first), default=None)
    if last is None or (_is_bare_clock(end) and last - first > _LONGEST_NIGHT):
        raise UserError(f"the end, {end!r}, is not after the start, {start!r}")
    if _is_bare_clock(start) and _plain(end) == "now" and last - first > _LONGEST_NIGHT:
        raise UserError(f"{start!r} was last nearly a day ago; if that is meant, name the day too")
    return first, last


def _moments(text: str, now: float, zone: ZoneInfo, near: float | None = None) -> list[float]:
    """All that the words could mean, within a day of `near` if they name no day."""
    words = _plain(text)
    if words == "now":
        return [now]
    if _AGO.fullmatch(words):
        return [now - sum(float(count) * _UNITS[unit[0]] for count, unit in re.findall(_AMOUNT, words))]
    try:
        if match := _CLOCK.fullmatch(words):
            days = _days(match["day"], local_date(now, zone), local_date(near or now, zone))
            return [datetime.combine(day, _clock(match["clock"]), zone).timestamp() for day in days]
        return [parse_time(text.strip(), zone)]
    except (ValueError, OverflowError):
        raise UserError(f"{text!r} is not a time; write one such as {_EXAMPLES}") from None


def _days(word: str | None, today: date, near: date) -> list[date]:
    if word is None:
        return [near + timedelta(days) for days in (-1, 0, 1)]
    if word in ("today", "yesterday"):
        return [today - timedelta(word == "yesterday")]
    for number, weekday in enumerate(_WEEKDAYS):
        if word in (weekday, weekday[:3]):
            latest = today - timedelta((today.weekday() - number) % 7)
            return [latest - timedelta(7), latest]
    return [date.fromisoformat(word)]


def _clock(words: str) -> time:
    hour, minute, *_ = (*map(int, re.findall(r"\d+", words)), 0)
    if not words.endswith("m"):
        return time(hour, minute)
    if not 1 <= hour <= 12:
        raise ValueError(words)
    return time(hour % 12 + 12 * words.endswith("pm"), minute)


def _is_bare_clock(text: str) -> bool:
    match = _CLOCK.fullmatch(_plain(text))
    return match is not None and match["day"] is None


def _plain(text: str) -> str:
    return " ".join(text.lower().split())
