"""Whatever a file holds, it is read or refused in words; and whatever we write, we can read."""

import csv
import io
import os
import unicodedata
from contextlib import suppress
from itertools import pairwise

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from streamhmm.errors import UserError
from streamhmm.history import (
    ReadOptions,
    read_events,
    read_history,
    read_labels,
    write_episodes,
    write_events,
)
from streamhmm.home import Episode, Home, Label, Reading, Sensor, State
from tests.history.samples import BARE, EVENTS, ZONE
from tests.history.test_data_sets import CASAS, UCI_DIARY, UCI_SENSORS
from tests.history.test_home_assistant import DOWNLOAD
from tests.history.test_tables import CLEAN, SAVED

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "150"))
DIARY = "start;end;activity\n25/10/2026 2:30 AM;25/10/2026 02:10;nap\n46095,8;1773599102;tea\n"
SAMPLES = [CLEAN, SAVED["quotes"], DIARY, DOWNLOAD, UCI_SENSORS, UCI_DIARY, CASAS]
AWKWARD = [*"\"',;\t\n\r\0 -:/.+Z9²٣", "9999", "0000", "+23:59", "24:00", " end", " begin", "1e9", "W01"]


@st.composite
def damaged_files(draw, samples=SAMPLES):
    text = draw(st.sampled_from(samples))
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        insert = draw(st.sampled_from(AWKWARD) | st.text(max_size=3))
        text = text[:start] + insert + text[start + draw(st.integers(0, 6)) :]
    return text.encode()


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("properties") / "data"


def written(write, rows, path):
    with path.open("w", encoding="ascii") as stream:  # as standard output is under the C locale
        write(stream, rows, ZONE)
    return list(csv.reader(io.StringIO(path.read_text(encoding="utf-8"))))


@settings(max_examples=EXAMPLES)
@given(damaged_files() | st.binary(max_size=40))
@example(b"SQLite format 3\0 and nothing more")
@example(EVENTS.encode() + b'"' + b"x" * 200_000)
@example(EVENTS.encode() + b"0001-01-01T00:00+23:59,bed,on\n9999-12-31 24:00,bed,on")
def test_damaged_files_are_read_in_order_or_refused(path, content):
    path.write_bytes(content)
    with suppress(UserError):
        history = read_history(path, BARE, ReadOptions(skip_bad_rows=True))
        times = [reading.time for reading in history.readings]
        assert times == sorted(times)
        assert all(label.start < label.end for label in history.labels)
        assert all(a.end <= b.start for a, b in pairwise(history.labels))


@settings(max_examples=EXAMPLES)
@given(damaged_files([CLEAN.removeprefix(EVENTS)]))
def test_blocks_and_single_rows_are_read_alike(path, content):
    def outcome(data):
        path.write_bytes(EVENTS.encode() + data)
        try:
            return list(read_history(path, BARE).readings)
        except UserError as error:
            return str(error)

    if b'"' not in content:  # a quote anywhere turns reading by blocks off
        assert outcome(content) == outcome(content + b'\n""')


names = (st.text("=+-@'\",; aé#", min_size=1, max_size=6) | st.text(min_size=1, max_size=6)).filter(
    lambda name: name.isprintable() and name == unicodedata.normalize("NFC", name.strip())
)
times = st.integers(10**12, 2 * 10**12).map(lambda milliseconds: milliseconds / 1000)


@given(st.lists(st.builds(Reading, times, names, st.sampled_from(State)), max_size=5))
def test_events_read_back_and_are_never_formulas(path, readings):
    readings.sort()
    rows = written(write_events, readings, path)
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row)
    assert list(read_events(path, Home(ZONE, {r.sensor: Sensor() for r in readings}))) == readings


@given(times, names)
def test_episodes_read_back_as_labels(path, start, name):
    end = round(start + 60, 3)
    rows = written(write_episodes, [Episode(start, end, f"={name}", 0.5, ("+1 door",))], path)
    assert not any(cell.startswith(tuple("=+-@")) for cell in rows[1])
    assert read_labels(path, BARE) == [Label(start, end, unicodedata.normalize("NFC", f"={name}"))]
