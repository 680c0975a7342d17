from streamhmm.history import read_events, read_history, read_labels
from tests.history.samples import BARE, brief

UCI_SENSORS = """Start time          \tEnd time            \tLocation\tType\t\tPlace
--------------------\t--------------------\t--------\t--------\t-----
2026-03-04 07:00:00\t\t2026-03-04 08:00:00\t\tSeat\t\tPressure\tLiving
2026-03-04 07:10:00 \t2026-03-04 07:10:00\t\tDoor\t\tPIR\t\t\tKitchen
2026-03-04 07:30:00\t\t2026-03-04 09:00:00\t\tSeat\t\tPressure\tLiving
2026-03-04 07:40:00\t\t2026-03-04 07:41:00\t\tDoor\t\tPIR\t\t\tLiving
"""
UCI_DIARY = """Start time          \tEnd time            \tActivity\t
--------------------\t--------------------\t--------
2026-03-04 01:00:00\t\t2026-03-04 07:00:00\t\tSleeping\t\t
2026-03-04 07:30:00\t\t2026-03-03 07:40:00\t\tGrooming
2026-03-04 08:00:00\t\t2026-03-04 09:00:00\t\tSpare_Time/TV
"""
CASAS = """2026-03-04 00:03:50.209589 M003 ON Sleeping begin
2026-03-04 00:15:08.984841 T002 21.5
2026-03-04\t05:40:43\tM003\tOFF\tSleeping end
2026-03-04 05:41:00 M004 ONc Take medicine begin
2026-03-04 05:42:00 T002 21 Take medicine end
2026-03-04 06:00:00 D001 OPEN Leave_Home begin
2026-03-04 06:00:05 D001 CLOSE Work end
"""


def test_uci_intervals_become_events(file):
    assert brief(read_events(file(UCI_SENSORS), BARE)) == [
        "07:00:00 seat on",
        "07:10:00 door_kitchen on",
        "07:10:00 door_kitchen off",
        "07:40:00 door_living on",
        "07:41:00 door_living off",
        "09:00:00 seat off",
    ]


def test_gaps_in_a_uci_diary_are_idle(file, caplog):
    assert brief(read_labels(file(UCI_DIARY), BARE)) == [
        "01:00:00 07:00:00 sleeping",
        "07:00:00 08:00:00 idle",
        "08:00:00 09:00:00 spare_time_tv",
    ]
    assert "line 4: this 'grooming' ends before it starts" in caplog.text


def test_casas_text_holds_events_and_labels(file, caplog):
    history = read_history(file(CASAS), BARE)
    assert brief(history.readings) == [
        "00:03:50 M003 on",
        "05:40:43 M003 off",
        "06:00:00 D001 on",
        "06:00:05 D001 off",
    ]
    assert brief(history.labels) == ["00:03:50 05:40:43 sleeping", "05:41:00 05:42:00 Take medicine"]
    assert "line 2 and 1 more: a measurement" in caplog.text
    assert "line 4: 'ONc' is not a state" in caplog.text
    assert "line 6: this 'Leave_Home' begins but never ends" in caplog.text
    assert "line 7: this 'Work' ends but never began" in caplog.text
