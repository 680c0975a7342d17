"""The home's wall clock, and times and lengths as a person would say them."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from streamhmm.home import DAY, HOUR, MINUTE


class Clock:
    def __init__(self, zone: ZoneInfo) -> None:
        self.zone = zone

    def of_day(self, moment: float) -> int:
        """Seconds since midnight, as the clock on the wall shows them."""
        return _seconds(self._local(moment).time())

    def within(self, moment: float, hours: tuple[time, time]) -> bool:
        start, end = map(_seconds, hours)
        return (self.of_day(moment) - start) % DAY < (end - start) % DAY

    def next(self, at: time, after: float) -> float:
        """When the wall clock next shows `at`."""
        today = datetime.combine(self._local(after), at, self.zone)
        return (today if today.timestamp() > after else today + timedelta(days=1)).timestamp()

    def last(self, at: time, until: float) -> float:
        """When the wall clock last showed `at`, which may be that very moment."""
        today = datetime.combine(self._local(until), at, self.zone)
        return (today if today.timestamp() <= until else today - timedelta(days=1)).timestamp()

    def say(self, moment: float, now: float) -> str:
        then = self._local(moment)
        days = (self._local(now).date() - then.date()).days
        if days > 1:
            return f"{then:%H:%M} on {then.day} {then:%B}"
        return f"{then:%H:%M} yesterday" if days else f"{then:%H:%M}"

    def _local(self, moment: float) -> datetime:
        return datetime.fromtimestamp(moment, self.zone)


def say_length(seconds: float) -> str:
    if seconds >= 2 * DAY:
        return f"{round(seconds / DAY)} days"
    hours, minutes = divmod(round(seconds / MINUTE), HOUR // MINUTE)
    return " ".join([f"{hours} h"] * (hours > 0) + [f"{minutes} min"] * (minutes > 0 or hours == 0))


def _seconds(at: time) -> int:
    return at.hour * HOUR + at.minute * MINUTE + at.second
