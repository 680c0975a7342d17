"""Between epoch seconds and the home's wall clock."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def parse_time(text: str, zone: ZoneInfo) -> float:
    """Read ISO 8601, in `zone` unless it has an offset. Raises ValueError."""
    moment = datetime.fromisoformat(text)
    return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).timestamp()


def format_time(seconds: float, zone: ZoneInfo) -> str:
    """ISO 8601 with an offset, and with milliseconds only where there are some."""
    seconds = round(seconds, 3)
    return datetime.fromtimestamp(seconds, zone).isoformat(
        timespec="milliseconds" if seconds % 1 else "seconds"
    )


def local_date(seconds: float, zone: ZoneInfo) -> date:
    return datetime.fromtimestamp(seconds, zone).date()


def day_bounds(day: date, zone: ZoneInfo) -> tuple[float, float]:
    """The midnights on either side of a day, which daylight saving can put 23 or 25 hours apart."""
    midnight = datetime.combine(day, time.min, zone)
    return midnight.timestamp(), (midnight + timedelta(days=1)).timestamp()
