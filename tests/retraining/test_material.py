from dataclasses import replace
from datetime import date

from streamhmm.home import DAY, HOUR, Kind, Label, Reading, Sensor, State
from streamhmm.retraining import material as limits
from streamhmm.retraining.material import Material
from streamhmm.simulation import THREE_SENSORS, simulate
from streamhmm.storage.labels import Labels
from streamhmm.storage.skips import Skip, Skips

WEEK = simulate(THREE_SENSORS, 7)
MUCH_LATER = WEEK.end + 3000 * DAY


def heard(material):
    return [r for r in material.readings(material.everything()) if r.state is not State.UNAVAILABLE]


def test_it_goes_by_the_journal_however_old_or_broken_up(database, live):
    later = simulate(THREE_SENSORS, 3, start=date(2029, 5, 1))
    live(WEEK)
    live(later)
    material = Material(database, WEEK.home, MUCH_LATER)
    assert [start for start, _ in material.days] == [
        *map(WEEK.midnight, range(7)),
        *map(later.midnight, range(3)),
    ]
    assert set(heard(material)) >= {*WEEK.readings, *later.readings}


def test_skipped_dates_give_neither_readings_nor_labels(database, live):
    live(WEEK)
    Skips(database).add(Skip(date(2025, 1, 8), date(2025, 1, 9), "visitors"))
    start, end = WEEK.midnight(2), WEEK.midnight(4)
    Labels(database).add(Label(start - HOUR, end + HOUR, "party"))
    material = Material(database, WEEK.home, WEEK.end)
    assert len(material.days) == 5
    assert not [reading for reading in heard(material) if start <= reading.time < end]
    assert Reading(start, "bed", State.UNAVAILABLE) in material.readings(material.everything())
    assert material.labels_in(material.everything()) == [
        (start - HOUR, start, "party"),
        (end, end + HOUR, "party"),
    ]


def test_a_long_journal_gives_recent_days_and_the_hours_around_old_labels(database, live):
    year = simulate(THREE_SENSORS, 365)
    live(year)
    old = Label(year.start + 10.2 * HOUR, year.start + 10.7 * HOUR, "piano")
    Labels(database).add(old)
    material = Material(database, year.home, year.end)
    around, recent = material.everything()
    assert around == (year.start + 9 * HOUR, year.start + 12 * HOUR)
    assert recent[0] == year.midnight(365 - limits.RECENT_DAYS)
    assert material.labels_in(material.everything()) == [old]


def test_many_labels_are_capped_without_losing_a_rare_or_a_fresh_one(database, live):
    year = simulate(THREE_SENSORS, 365)
    live(year)
    rare = Label(year.start - 1 + DAY, year.start + DAY + 600, "piano")
    fresh = Label(year.midnight(9), year.midnight(9) + 600, "cooking")
    with database.transaction():
        for label in [rare, *(label for label in year.labels if label.start > rare.end), fresh]:
            Labels(database).add(label)
    material = Material(database, year.home, year.end)
    hours = sum(end - start for start, end in material.everything()) / HOUR
    assert 0 <= hours - limits.RECENT_DAYS * 24 - limits.LABELLED_HOURS + 24 < 48
    assert {rare, fresh} <= set(material.labels_in(material.everything()))


def test_a_flood_of_rows_shortens_the_memory(database, live, monkeypatch):
    month = simulate(THREE_SENSORS, 30)
    live(month)
    monkeypatch.setattr(limits, "RECENT_ROWS", 10)
    assert len(Material(database, month.home, month.end).days) == limits.BUSY_DAYS


def test_a_label_may_reach_past_the_last_row_but_not_past_now(database, live):
    live(WEEK)
    last = WEEK.readings[-1].time
    Labels(database).add(Label(last + 60, last + HOUR, "reading"))
    material = Material(database, WEEK.home, last + 600)
    assert material.labels_in(material.everything()) == [(last + 60, last + 600, "reading")]


def test_sensors_are_followed_through_renaming_adding_and_removing(database, live):
    live(WEEK)
    sensors = {"cot": Sensor(Kind.BED, formerly=("bed",)), "new": Sensor(), "fridge": Sensor(Kind.FRIDGE)}
    material = Material(database, replace(WEEK.home, sensors=sensors), WEEK.end)
    assert {reading.sensor for reading in heard(material)} == {"cot", "fridge"}
