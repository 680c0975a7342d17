"""The real server over a real database, with the daemon's status set by hand."""

import json
from contextlib import contextmanager
from dataclasses import replace
from http.client import HTTPConnection
from typing import NamedTuple

from streamhmm.config import Config
from streamhmm.home import Belief, BuiltIn, Episode, SensorStatus, SourceStatus, State, Status, parse_time
from streamhmm.storage.database import open_database
from streamhmm.storage.episodes import Episodes
from streamhmm.storage.journal import Entry, Journal
from streamhmm.web import PageServer
from tests.support.waiting import free_port

NOW = "2026-03-30T12:00"  # in Madrid, the day after the clocks went forward
SENSORS = {"bed": {"kind": "bed"}, "door": {"kind": "entrance"}, "fridge": {"kind": "fridge"}}
_VALUES = {"on": True, "off": False, "unavailable": None}


class Answer(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


def fetch(port, path, method="GET", content=None, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    if method == "POST":
        headers.setdefault("Content-Type", "application/json")
    connection = HTTPConnection("127.0.0.1", port, timeout=30)
    connection.request(method, path, json.dumps(content) if isinstance(content, dict) else content, headers)
    response = connection.getresponse()
    answer = Answer(response.status, dict(response.getheaders()), response.read())
    connection.close()
    return answer


class Site:
    def __init__(self, config, database):
        self.config, self.database = config, database
        self.port = config.web.port
        self.address = f"http://127.0.0.1:{self.port}/"
        self.status = Status(
            belief=Belief(self.at(NOW), "cooking", 0.8, {"cooking": 0.8, "idle": 0.2}, ("fridge opened",)),
            activities=tuple(map(str, BuiltIn)),
            model_id=None,
            meanings=config.home.all_meanings({}),
            sources={"mqtt": SourceStatus(True, "connected")},
            sensors={name: SensorStatus(State.OFF, "mqtt") for name in config.sensors},
        )

    def at(self, text):
        return parse_time(text, self.config.home.zone)

    def tell(self, **status):
        self.status = replace(self.status, **status)

    def record(self, *changes, confidence=0.7):
        """Episodes from (time, activity) pairs; the last stays open."""
        starts = [self.at(time) for time, _ in changes]
        with self.database.transaction():
            for start, end, (_, activity) in zip(starts, [*starts[1:], None], changes, strict=True):
                Episodes(self.database).record(Episode(start, end, activity, confidence))

    def journal(self, readings):
        entries = (Entry(time, sensor, _VALUES[state], False, time) for time, sensor, state in readings)
        with self.database.transaction():
            Journal(self.database, self.config.home).append(entries)

    def fetch(self, *arguments, **headers):
        return fetch(self.port, *arguments, **headers)

    def ask(self, path, method="GET", content=None):
        answer = self.fetch(f"/api/{path}", method, content)
        assert answer.status == 200, answer
        return answer.json


@contextmanager
def serving(state_dir, web=None, **settings):
    usual = {"timezone": "Europe/Madrid", "clock": "events", "sensors": SENSORS, "state_dir": state_dir}
    config = Config(**usual | settings, web={"port": free_port(), **(web or {})})
    with open_database(state_dir) as database:
        site = Site(config, database)
        server = PageServer(config, lambda: site.status)
        try:
            yield site
        finally:
            server.close()
