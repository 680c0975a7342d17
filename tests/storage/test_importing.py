import pytest

from streamhmm.history import changes_only
from streamhmm.home import DAY, HOUR, Label, Reading, State
from streamhmm.storage import importing
from streamhmm.storage.importing import Tally, import_labels, import_readings
from streamhmm.storage.journal import Entry, Journal
from streamhmm.storage.labels import Labels
from streamhmm.storage.stretches import end_of_record
from tests.history.samples import HOME

ON, OFF, UNAVAILABLE = State.ON, State.OFF, State.UNAVAILABLE
START = 20_000 * DAY


def day_of_events(day):
    start = START + day * DAY
    hours = [(1, "bed", ON), (7, "bed", OFF), *[(8, "fridge", ON), (8, "fridge", OFF)] * 2, (23, "bed", ON)]
    return [Reading(start + hour * HOUR, sensor, state) for hour, sensor, state in hours]


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(importing, "BATCH_ROWS", 2)


@pytest.fixture
def journal(database):
    return Journal(database, HOME)


@pytest.fixture
def add(database):
    return lambda readings: import_readings(database, HOME, iter(readings))


def heard(time, sensor, value):
    return Entry(time, sensor, value, inverted=False, received=time)


def states_at(journal, time):
    return set(journal.states_before(time).values())


def test_equal_rows_keep_their_number_and_order(database, journal, add):
    assert add(day_of_events(0)) == Tally(added=7)
    assert list(journal.readings(end=end_of_record(database))) == day_of_events(0)


def test_importing_twice_changes_nothing(database, add):
    add(day_of_events(0))
    before = list(database.iterdump())
    assert add(day_of_events(0)) == Tally(known=7)
    assert list(database.iterdump()) == before


def test_a_longer_file_adds_only_what_is_new(database, journal, add):
    add(day_of_events(0)[:4])
    assert add(day_of_events(0) + day_of_events(1)) == Tally(added=10, known=4)
    assert list(journal.readings(end=end_of_record(database))) == day_of_events(0) + day_of_events(1)


def test_rows_under_a_former_name_count_as_known(journal, add):
    journal.append([heard(START + 0.0004, "main_door", True)])
    assert add([Reading(START, "front_door", ON)]) == Tally(known=1)


def test_an_import_cut_short_is_closed_off_and_can_be_finished(database, journal, add):
    def failing():
        yield from day_of_events(0)[:5]
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        add(failing())
    assert states_at(journal, START + DAY) == {UNAVAILABLE}
    assert add(day_of_events(0)) == Tally(added=5, known=2)
    assert list(journal.readings(end=end_of_record(database))) == day_of_events(0)


@pytest.mark.parametrize("days", [(0, 9), (9, 0)])
def test_the_gap_between_two_files_is_an_outage(journal, add, days):
    for day in days:
        add(day_of_events(day))
    assert states_at(journal, START + 5 * DAY) == {UNAVAILABLE}
    # The later file's sensors start off, so its first row is still an event.
    assert journal.states_before(day_of_events(9)[0].time) == {
        "bed": OFF,
        "fridge": OFF,
        "front_door": UNAVAILABLE,
    }


def test_a_file_that_fills_a_gap_removes_the_outage(database, journal, add):
    for day in (0, 2, 1):
        add(day_of_events(day))
    whole = day_of_events(0) + day_of_events(1) + day_of_events(2)
    assert list(journal.readings(end=end_of_record(database))) == whole


def test_the_daemons_own_record_wins(journal, add):
    live = [heard(START + 6 * HOUR, "bed", True), heard(START + 7 * HOUR - 0.02, "bed", False)]
    journal.append(live)
    assert add(day_of_events(0)[:4]) == Tally(added=3, superseded=1)
    bed = [(r.time, r.state) for r in changes_only(journal.readings()) if r.sensor == "bed"]
    assert bed == [(START + HOUR, ON), (live[1].time, OFF)]  # and no seam cuts the running daemon off


def test_an_outage_of_the_daemon_can_be_filled(journal, add):
    journal.append(
        [heard(START, "bed", False), heard(START + 1, "bed", None), heard(START + DAY, "bed", True)]
    )
    assert add(day_of_events(0)) == Tally(added=7)
    assert states_at(journal, START + DAY) == {UNAVAILABLE}


def test_labels_are_imported_once_and_corrections_survive(database):
    labels = [Label(START + n * HOUR, START + (n + 1) * HOUR, "sleeping") for n in range(3)]
    assert import_labels(database, labels) == Tally(added=3)
    Labels(database).add(Label(START + 60, START + 120, "toileting"))
    corrected = Labels(database).between()
    assert import_labels(database, labels) == Tally(known=3)
    assert import_labels(database, corrected) == Tally(known=5)
    assert Labels(database).between() == corrected
