import gzip
import os
import random
import threading
import tracemalloc
from collections import deque

import pytest

from streamhmm.errors import UserError
from streamhmm.history import ReadOptions, read_events, read_labels
from streamhmm.home import BuiltIn, Home, State, format_time
from tests.history.samples import BARE, EVENTS, HOME, LABELS, ZONE, at, brief

CLEAN = (
    EVENTS + "2026-03-04T07:15:02,bed,off\n2026-03-04T07:20:00,fridge,on\n2026-03-04T07:20:00,fridge,off\n"
)
READ = ["07:15:02 bed off", "07:20:00 fridge on", "07:20:00 fridge off"]
LINES = CLEAN.splitlines()
SAVED = {
    "clean": CLEAN,
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "semicolons": "sep=;\n" + CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", " , "),
    "capitals": CLEAN.upper(),
    "title": 'My "home", exported 03/04/2026\n,,\n' + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n\n , ,\n"),
    "quotes": "\n".join('"' + line.replace(",", '","') + '"' for line in LINES),
    "reversed columns": "\n".join(",".join(line.split(",")[::-1]) for line in LINES),
    "more columns": CLEAN.replace("\n", ",note,\n"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "unsorted": "\n".join([LINES[0], *LINES[2:], LINES[1]]),
    "two files joined": "\n".join([*LINES[:2], LINES[0], *LINES[2:]]),
    "a date column": "Date," + CLEAN.replace("2026-03-04T", "4 Mar 2026,"),
    "a needless date column": "date," + CLEAN.replace("2026-03-04T", "2026-03-04,2026-03-04T"),
    "numbers": CLEAN.replace(",on", ",1.0").replace(",off", ",0.0"),
    "other words": CLEAN.replace(",on", ",Open").replace(",off", ",FALSE"),
}


def many_rows(count):
    start = at("2026-03-04")
    return [f"{format_time(start + n // 2, ZONE)},bed,{'off' if n % 2 else 'on'}\n" for n in range(count)]


@pytest.mark.parametrize("form", SAVED)
def test_files_as_people_save_them_read_alike(file, form, caplog):
    assert brief(read_events(file(SAVED[form]), HOME)) == READ
    assert not caplog.text


def test_every_bad_row_is_reported_by_its_line(file):
    rows = many_rows(3000)
    rows[5], rows[1500], rows[2998] = "soon,bed,on\n", "2026-03-04T07:00,bed,ajar\n", "2026-03-04T07:00,bed\n"
    with pytest.raises(UserError) as refusal:
        read_events(file(EVENTS + "".join(rows)), HOME)
    first, second, third, summary = str(refusal.value).splitlines()
    assert "line 7: 'soon' is not a date" in first
    assert "line 1502: 'ajar' is not a state" in second
    assert "line 3000: the column 'state' is missing" in third
    assert "--skip-bad-rows" in summary


def test_skipped_rows_are_still_reported(file, caplog):
    path = file(CLEAN + "2026-03-04T08:00,,on\n")
    assert brief(read_events(path, HOME, ReadOptions(skip_bad_rows=True))) == READ
    assert "line 5: the sensor has no name" in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("when,what\n1,2\n", "no header names the columns"),
        (LABELS, "holds labels"),
        ("date," + CLEAN.replace("2026-03-04T", ","), "line 2: '07:15:02' has no date"),
        (CLEAN.replace("bed", "sofá").encode("cp1252"), "not UTF-8 text.*--encoding"),
        (CLEAN.encode("utf-16"), "not UTF-8 text.*--encoding utf-16"),
        (gzip.compress(CLEAN.encode(), mtime=0), "workbook or an archive"),
        (b"PK\x03\x04\x14\x00\x06\x00\x08\x00\xe4", "workbook or an archive"),
        (CLEAN.replace("bed", '"bed'), "line 2: a quotation mark"),
        (CLEAN.replace("off\n", 'off,"note\n', 1), "line 2: a quotation mark"),
        ("\n".join([LINES[1], LINES[0], LINES[2]]), "line 1: this row stands above the header"),
        (CLEAN.replace("bed", "\x1b[31mbed"), r"line 2: '\\x1b\[31mbed' cannot name a sensor"),
        (EVENTS + "x,y,z\n" * 5000, "more than 1,000 rows"),
        (EVENTS + "".join(f"2026-03-04,s{n},on\n" for n in range(10_002)), "more than 10,000 sensors"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_refusals_name_the_cause(file, content, message):
    with pytest.raises(UserError, match=message):
        read_events(file(content), HOME)


def test_another_encoding_can_be_named(file):
    path = file(CLEAN.replace("bed", "sofá").encode("cp1252"))
    assert next(read_events(path, BARE, ReadOptions(encoding="cp1252"))).sensor == "sofá"


def test_a_pipe_can_be_read(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_text, args=[CLEAN], daemon=True).start()
    assert brief(read_events(pipe, HOME)) == READ


def test_sorting_keeps_the_order_of_equal_times(file):
    rows = many_rows(4000)
    pairs = [on + off for on, off in zip(rows[::2], rows[1::2], strict=True)]
    random.Random(0).shuffle(pairs)
    readings = list(read_events(file(EVENTS + "".join(pairs)), HOME))
    assert readings == list(read_events(file(EVENTS + "".join(rows)), HOME))
    assert [reading.state for reading in readings] == [State.ON, State.OFF] * 2000


@pytest.mark.parametrize("step", [1, -1])
def test_memory_stays_flat(file, step):
    path = file(EVENTS + "".join(many_rows(60_000)[::step]))
    tracemalloc.start()
    deque(read_events(path, HOME), 0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2_000_000  # as a list, these rows take 6 MB


def test_names_meet_the_configuration(file, caplog):
    names = ["Main Door", "binary_sensor.bed", "fridge_door", "Fridge_Door"]
    path = file(EVENTS + "".join(f"2026-03-04,{name},on\n" for name in names))
    assert [r.sensor for r in read_events(path, HOME)] == ["front_door", "bed", "fridge_door", "fridge_door"]
    assert """If 'fridge_door' is your 'fridge', give that sensor formerly = ["fridge_door"]""" in caplog.text


def test_a_file_with_no_configured_sensor_is_refused(file):
    with pytest.raises(UserError, match="none of its sensors is configured: 'M001'"):
        read_events(file(EVENTS + "2026-03-04,M001,on"), HOME)


def test_the_shorter_of_two_labels_wins(file):
    rows = "2026-03-04 03:00,2026-03-04 03:05,toileting\n2026-03-04 00:00,2026-03-04 07:00,sleeping\n"
    assert brief(read_labels(file(LABELS + rows), HOME)) == [
        "00:00:00 03:00:00 sleeping",
        "03:00:00 03:05:00 toileting",
        "03:05:00 07:00:00 sleeping",
    ]


@pytest.mark.parametrize(
    "diary",
    [
        "Date,From,To,Activity\n28/03/2026,7:30 pm,24:00,tv\n"
        "29/03/2026,0:00,7:00,nap\n29/03/2026,23:00,7:00,nap",
        "start,end,activity\n2026-03-28 19:30,0:00,tv\n2026-03-29,07:00,nap\n2026-03-29 23:00,07:00,nap",
        "Start date,Start time,End date,End time,Activity\n2026-03-28,19:30,2026-03-29,00:00,tv\n"
        "2026-03-29,00:00,,07:00,nap\n2026-03-29,23:00,2026-03-30,07:00,nap",
    ],
)
def test_a_diary_may_give_dates_and_times_apart(file, diary):
    assert read_labels(file(diary), HOME) == [
        (at("2026-03-28T19:30"), at("2026-03-29T00:00"), "tv"),
        (at("2026-03-29T00:00"), at("2026-03-29T07:00"), "nap"),
        (at("2026-03-29T23:00"), at("2026-03-30T07:00"), "nap"),
    ]


def test_each_activity_gets_one_spelling(file):
    names = ["Sleeping", "NAP", "Watch TV", "watch tv", "unknown"]
    rows = "".join(f"2026-03-04 0{n}:00,2026-03-04 0{n}:30,{name}\n" for n, name in enumerate(names))
    labels = read_labels(file(LABELS + rows), Home(ZONE, meanings={"nap": BuiltIn.SLEEPING}))
    assert [label.activity for label in labels] == ["sleeping", "nap", "Watch TV", "Watch TV"]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("2026-03-04 08:00,2026-03-04 07:00,nap", "ends before it starts"),
        ("2026-03-04 12:30,1:15,lunch", "if 1:15 is on the next day, give it its date"),
        ("2026-03-04 07:00,2026-03-04 08:00,", "name needs"),
        ("2026-03-04 07:00,2026-03-04 08:00,cooking, eating", "too many columns"),
    ],
)
def test_bad_labels_are_refused(file, row, message):
    with pytest.raises(UserError, match=f"line 2: .*{message}"):
        read_labels(file(LABELS + row), HOME)


def test_a_label_of_no_length_is_only_remarked_on(file, caplog):
    assert read_labels(file(LABELS + "2026-03-04 07:00,2026-03-04 07:00,nap"), HOME) == []
    assert "line 2: a label that ends as it starts" in caplog.text


def test_a_sensor_may_be_named_like_a_state(file):
    (reading,) = read_events(file("time,sensor,state\n2026-03-04 07:00,off,off\n"), BARE)
    assert reading.state is State.OFF
    assert type(reading.sensor) is str
