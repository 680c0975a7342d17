import sqlite3
from contextlib import closing

import pytest

from streamhmm.errors import UserError
from streamhmm.history import ReadOptions, read_events
from streamhmm.home import Home, Sensor
from tests.history.samples import BARE, HOME, ZONE, at, brief

DOWNLOAD = """entity_id,state,last_changed,current_temperature
sensor.power,12.5,2026-03-03T23:00:00.000Z
climate.hall,heat,2026-03-03T23:00:00.000Z,19
binary_sensor.bed,on,2026-03-03T23:00:00.000Z
binary_sensor.bed,off,2026-03-04T06:10:44.120Z
binary_sensor.fridge,off,2026-03-03T23:00:00.000Z
binary_sensor.fridge,unknown,2026-03-04T05:00:00.000Z
person.resident,home,2026-03-03T23:00:00.000Z
person.resident,"Work, upstairs",2026-03-04T08:00:00.000Z
"""
SCHEMA = """
CREATE TABLE states_meta (metadata_id INTEGER PRIMARY KEY, entity_id TEXT);
CREATE TABLE states (state_id INTEGER PRIMARY KEY, metadata_id, state, last_updated_ts, last_changed_ts);
CREATE TABLE recorder_runs (start, "end", closed_incorrect);
INSERT INTO states_meta VALUES (1, 'binary_sensor.bed'), (2, 'binary_sensor.updates'), (3, 'light.fridge');
"""


def test_the_download_is_sorted_and_starts_with_levels(file, caplog):
    assert brief(read_events(file(DOWNLOAD), HOME)) == [
        "00:00:00 bed unavailable",
        "00:00:00 bed on",
        "00:00:00 fridge off",
        "06:00:00 fridge unavailable",
        "07:10:44 bed off",
    ]
    assert "line 2: 'sensor.power' is not a binary sensor" in caplog.text


def test_a_person_can_be_a_presence_sensor(file):
    home = Home(ZONE, {"phone": Sensor(formerly=("person.resident",))})
    readings = [reading for reading in read_events(file(DOWNLOAD), home) if reading.sensor == "phone"]
    assert brief(readings)[1:] == ["00:00:00 phone on", "09:00:00 phone off"]


@pytest.fixture
def recorder(tmp_path):
    """Still open, with everything in its write-ahead log, as while Home Assistant runs."""
    path = tmp_path / "odd #? name" / "home-assistant_v2.db"
    path.parent.mkdir()
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode = WAL")
        database.executescript(SCHEMA)

        def record(entity, state, clock, changed=None):
            times = at(f"2026-03-04T{clock}"), changed and at(f"2026-03-04T{changed}")
            database.execute("INSERT INTO states VALUES (NULL, ?, ?, ?, ?)", (entity, state, *times))

        yield path, database, record


def test_the_recorder_gives_changes_of_configured_sensors(recorder, caplog):
    path, _, record = recorder
    record(1, "on", "01:00")
    record(1, "on", "02:00", changed="01:00")
    record(2, "on", "03:00")
    record(3, "on", "03:00")
    record(1, "off", "07:00")
    record(1, None, "08:00")
    assert brief(read_events(path, HOME))[1:] == [
        "01:00:00 bed on",
        "07:00:00 bed off",
        "08:00:00 bed unavailable",
    ]
    assert "not configured play no part: 'binary_sensor.updates'" in caplog.text
    assert {r.sensor for r in read_events(path, BARE)} == {"binary_sensor.bed", "binary_sensor.updates"}


@pytest.mark.parametrize(("end", "crashed", "stop"), [("02:30", 0, "03:30:00"), ("05:00", 1, "03:00:00")])
def test_time_between_runs_is_an_outage(recorder, end, crashed, stop):
    path, database, record = recorder
    runs = [("2026-03-03 23:00:00", f"2026-03-04 {end}:00.000000", crashed), ("2026-03-04 05:00:00", None, 0)]
    database.executemany("INSERT INTO recorder_runs VALUES (?, ?, ?)", runs)
    record(1, "off", "01:00")
    record(3, "on", "03:00")
    record(1, "on", "06:01")
    assert brief(read_events(path, HOME)) == [
        "01:00:00 bed off",
        f"{stop} bed unavailable",
        "06:01:00 bed on",
    ]


def test_the_recorders_rows_from_the_future_are_left_out(recorder, caplog):
    path, _, record = recorder
    record(1, "off", "01:00")
    record(1, "on", "23:00")
    options = ReadOptions(latest=at("2026-03-04T12:00"))
    assert brief(read_events(path, HOME, options)) == ["01:00:00 bed off"]
    assert "1 states of 'binary_sensor.bed' are dated before 1970 or in the future" in caplog.text


def test_a_copy_of_the_recorder_is_left_untouched(recorder):
    path, database, record = recorder
    record(1, "off", "01:00")
    database.close()
    before = path.read_bytes()
    assert brief(read_events(path, HOME)) == ["01:00:00 bed off"]
    assert list(path.parent.iterdir()) == [path]
    assert path.read_bytes() == before


def test_another_database_is_refused(recorder):
    path, database, _ = recorder
    database.execute("DROP TABLE states_meta")
    with pytest.raises(UserError, match="recorder database of Home Assistant"):
        read_events(path, HOME)
