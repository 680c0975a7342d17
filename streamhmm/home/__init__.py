"""The words every layer shares. All times are seconds since the Unix epoch."""

from streamhmm.home.activities import UNKNOWN, Belief, BuiltIn, Episode, Label, check_activity_name
from streamhmm.home.layout import Home, Kind, Room, Sensor
from streamhmm.home.readings import Reading, Report, State
from streamhmm.home.status import SensorStatus, SourceStatus, Status
from streamhmm.home.times import DAY, HOUR, MINUTE, day_bounds, format_time, local_date, parse_time

__all__ = [
    "DAY",
    "HOUR",
    "MINUTE",
    "UNKNOWN",
    "Belief",
    "BuiltIn",
    "Episode",
    "Home",
    "Kind",
    "Label",
    "Reading",
    "Report",
    "Room",
    "Sensor",
    "SensorStatus",
    "SourceStatus",
    "State",
    "Status",
    "check_activity_name",
    "day_bounds",
    "format_time",
    "local_date",
    "parse_time",
]
