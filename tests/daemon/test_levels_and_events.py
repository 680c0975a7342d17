import json

from streamhmm.daemon.followers.retention import RetentionFollower
from streamhmm.daemon.intake import track
from streamhmm.home import DAY, HOUR, UNKNOWN, format_time
from streamhmm.storage.journal import Journal
from streamhmm.storage.upkeep import reinvert
from streamhmm.transports.source import Message
from tests.support.rig import START


def timed(rig, state, seconds):
    return json.dumps({"state": state, "time": format_time(START + seconds, rig.config.home.zone)})


def test_a_repeated_value_is_no_event(rig_with):
    rig = rig_with()
    for state in ("off", "on", "ON", "1", "closed"):
        rig.wait(1)
        rig.say("fridge", state)
    assert rig.rows("fridge") == [(2, "on"), (5, "off")]


def test_a_retained_value_that_differs_is_a_level(rig_with):
    rig = rig_with()
    rig.say("bed", "on", retained=True)
    rig.say("fridge", "off", retained=True)
    assert rig.rows("bed") == [(0, "unavailable"), (0, "on")]
    assert rig.rows("fridge") == []


def test_a_lost_source_is_an_outage_and_its_levels_come_back(rig_with):
    rig = rig_with()
    rig.say("bed", "on")
    rig.wait(600)
    rig.link(up=False)
    rig.wait(HOUR)
    belief = rig.daemon.status().belief
    assert (belief.activity, belief.posterior) == (UNKNOWN, {})
    rig.link(up=True)
    rig.wait(5)
    rig.say("bed", "off")
    assert rig.rows("bed") == [(0, "on"), (600, "unavailable"), (4200, "on"), (4205, "off")]


def test_a_backlog_is_kept_as_levels(rig_with):
    rig = rig_with()
    rig.arrive(*(Message(state, "fridge", backlog=True) for state in (b"on", b"off")))
    assert [state for _, state in rig.rows("fridge")] == ["unavailable", "on", "unavailable", "off"]
    assert rig.daemon.status().sensors["fridge"].changed is None


def test_old_news_on_a_live_link_is_a_level(rig_with):
    rig = rig_with()
    rig.say("fridge", timed(rig, "on", -HOUR))
    rig.say("fridge", timed(rig, "off", -HOUR + 2))
    assert rig.daemon.status().sensors["fridge"].changed is None


def test_a_sender_whose_clock_is_steadily_wrong_still_gives_events(rig_with):
    rig = rig_with()
    rig.say("fridge", timed(rig, "off", -HOUR))
    rig.wait(60)
    rig.say("fridge", timed(rig, "on", -HOUR + 60))
    assert rig.rows("fridge") == [(60, "on")]


def test_a_message_overtaken_by_a_later_one_is_dropped(rig_with):
    rig = rig_with()
    rig.say("fridge", timed(rig, "off", 0))
    rig.say("fridge", timed(rig, "on", -3))
    assert rig.rows("fridge") == []
    assert rig.daemon.status().drops == {"out of order": 1}


def test_debounce_passes_the_first_change_and_then_waits_for_calm(rig_with):
    rig = rig_with(fridge="debounce = 2")
    for state in ("on", "off", "on", "off"):
        rig.say("fridge", state)
        rig.wait(0.5)
    rig.wait(10)
    assert rig.rows("fridge") == [(0, "on"), (3.5, "off")]


def test_a_change_held_by_debounce_survives_a_crash(rig_with):
    rig = rig_with(top='clock = "events"', fridge="debounce = 2")
    rig.say("fridge", timed(rig, "on", 0))
    rig.say("fridge", timed(rig, "off", 1))
    rig.start()
    rig.say("bed", timed(rig, "on", 60))
    assert rig.rows("fridge")[-1] == (3, "off")


def test_auto_off_counts_from_the_last_pulse(rig_with):
    rig = rig_with(fridge="auto_off = 30")
    rig.say("fridge", "on", retained=True)
    rig.wait(5)
    rig.say("fridge", "on")
    rig.wait(20)
    rig.say("fridge", "on")
    rig.wait(100)
    assert rig.rows("fridge") == [(5, "on"), (55, "off")]


def test_a_sensor_that_misses_its_heartbeat_is_unavailable(rig_with):
    rig = rig_with(fridge="expire_after = 100")
    rig.wait(50)
    rig.say("fridge", "off")
    rig.wait(200)
    rig.say("fridge", "off")
    assert rig.rows("fridge") == [(150, "unavailable"), (250, "off")]


def test_a_heartbeat_that_restates_the_level_keeps_a_sensor_alive(rig_with, three_sensors):
    rig = rig_with()
    honeywell = 'adapter = "rtl_433"\ndevice = "Honeywell-Security/7"\nexpire_after = 100'
    rig.start(three_sensors().replace('topic = "fridge"', honeywell))
    for _ in range(3):
        rig.wait(70)
        rig.say("rtl_433/pi/events", '{"model":"Honeywell-Security","id":7,"reed_open":0,"heartbeat":1}')
    assert [row for row in rig.rows("fridge") if row[0]] == []
    assert rig.daemon.status().sensors["fridge"].heard == START + 210


def test_a_restart_does_not_revive_an_expired_sensor(rig_with):
    rig = rig_with(fridge="expire_after = 100")
    rig.wait(120)
    rig.start()
    assert rig.rows("fridge") == [(100, "unavailable")]
    rig.say("fridge", "off")
    assert rig.rows("fridge")[-1] == (120, "off")


def test_a_dead_sensor_stays_unavailable_when_its_first_row_is_forgotten(rig_with):
    rig = rig_with([RetentionFollower], top="retention_days = 1")
    rig.say("fridge", "unavailable")
    rig.wait(DAY + 2 * HOUR)
    readings = Journal(rig.database, rig.config.home).readings()
    assert [(time > START, state) for time, name, state in readings if name == "fridge"] == [
        (True, "unavailable")
    ]


def test_a_sensor_removed_across_a_crash_is_not_left_on(rig_with, three_sensors):
    rig = rig_with()
    rig.say("fridge", "on")
    rig.start(three_sensors().replace("sensors.fridge", "sensors.freezer"))
    assert rig.rows("fridge") == [(0, "on"), (0, "unavailable")]


def test_a_wrong_invert_can_be_corrected_afterwards(rig_with):
    rig = rig_with(fridge="invert = true")
    rig.say("fridge", "off")
    rig.wait(9)
    rig.say("fridge", "on")
    assert rig.rows("fridge") == [(0, "on"), (9, "off")]
    assert reinvert(rig.database, rig.config.home, "fridge", False, since=0) == 3
    assert rig.rows("fridge") == [(0, "off"), (9, "on")]


def test_a_renamed_sensor_keeps_its_history_and_level(rig_with, three_sensors):
    rig = rig_with()
    rig.say("fridge", "on")
    rig.daemon.sign_off()
    rig.start(three_sensors(fridge='formerly = ["fridge"]').replace("sensors.fridge", "sensors.cooler"))
    assert [state for _, state in rig.rows("cooler")] == ["on", "unavailable", "on"]


def test_malformed_messages_are_counted_and_logged_once(rig_with, caplog):
    rig = rig_with()
    for payload in ("maybe", "{", '{"state": 7}'):
        rig.say("fridge", payload)
    assert rig.daemon.status().drops == {"malformed": 3}
    assert caplog.text.count("Dropped") == 1


def test_a_babbling_sensor_is_set_aside_until_it_calms_down(rig_with, monkeypatch):
    monkeypatch.setattr(track, "BURST_CHANGES", 100)
    rig = rig_with()
    rig.arrive(*(Message(state, "fridge") for state in [b"on", b"off"] * 500), Message(b"on", "door"))
    assert len(rig.rows("fridge")) == 100
    assert rig.rows("fridge")[-1] == (0, "unavailable")
    assert rig.rows("door") == [(0, "on")]
    rig.wait(HOUR)
    assert rig.rows("fridge")[-1] == (600, "off")


def test_retention_forgets_only_what_is_older(rig_with):
    rig = rig_with([RetentionFollower], top='clock = "events"\nretention_days = 2')
    for half_day in range(8):
        rig.say("fridge", timed(rig, "off" if half_day % 2 else "on", half_day * DAY / 2))
    assert [time / DAY for time, _ in rig.rows("fridge")] == [2, 2.5, 3, 3.5]
    rig.say("fridge", timed(rig, "on", 100 * DAY))
    assert len(rig.rows("fridge")) == 5, "a leap of the clock must not take the history with it"
