from zoneinfo import ZoneInfo

from streamhmm.home import Home, Sensor, format_time, parse_time

ZONE = ZoneInfo("Europe/Madrid")
BARE = Home(ZONE)
HOME = Home(ZONE, {"bed": Sensor(), "fridge": Sensor(), "front_door": Sensor(formerly=("main_door",))})
EVENTS = "time,sensor,state\n"
LABELS = "start,end,activity\n"


def at(text):
    return parse_time(text, ZONE)


def brief(rows):
    """Each reading or label on one line, with its times as the home's clock showed them."""
    return [" ".join(v if isinstance(v, str) else format_time(v, ZONE)[11:19] for v in row) for row in rows]
