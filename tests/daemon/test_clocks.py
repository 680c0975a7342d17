import json
from itertools import pairwise

import pytest

from streamhmm.daemon.intake.clocks import ClockRanAheadError
from streamhmm.home import DAY, HOUR, UNKNOWN
from streamhmm.storage.documents import Documents
from streamhmm.storage.upkeep import redate
from streamhmm.transports.source import Message
from tests.support.rig import START, Rig

YEAR = 365 * DAY


def assert_gapless(episodes):
    assert all(first.start < first.end == second.start for first, second in pairwise(episodes))


def timed(state, time):
    return json.dumps({"state": state, "time": time})


def test_downtime_is_one_unknown_episode(rig_with):
    rig = rig_with()
    rig.wait(HOUR)
    rig.say("bed", "on")
    rig.machine.wall += 3 * YEAR
    rig.start()
    rig.wait(HOUR)
    assert rig.rows("bed") == [(HOUR, "on"), (HOUR, "unavailable"), (HOUR + 3 * YEAR, "on")]
    outages = [episode[:2] for episode in rig.episodes() if episode.activity == UNKNOWN]
    assert outages == [pytest.approx((START + HOUR, START + HOUR + 3 * YEAR), abs=60)]
    assert_gapless(rig.episodes())


def test_a_step_forward_is_an_outage(rig_with):
    rig = rig_with()
    rig.say("bed", "on")
    rig.wait(60)
    rig.machine.wall += 5 * HOUR
    rig.wait(1)
    assert rig.rows("bed") == [(0, "on"), (60, "unavailable"), (5 * HOUR + 61, "on")]


def test_after_a_step_back_time_runs_on_until_the_clocks_meet(rig_with):
    rig = rig_with()
    rig.say("fridge", "on")
    rig.machine.wall -= 600
    rig.wait(10)
    rig.say("fridge", "off")
    rig.wait(HOUR)
    rig.say("fridge", "on")
    assert rig.rows("fridge") == [(0, "on"), (5, "off"), (HOUR - 590, "on")]


def test_a_stale_clock_at_boot_leaves_the_journal_in_order(rig_with):
    rig = rig_with()
    rig.say("fridge", "on")
    rig.machine.wall -= 30 * YEAR
    rig.start()
    rig.wait(20)
    rig.say("fridge", "off")
    rig.machine.wall += 30 * YEAR + HOUR
    rig.wait(1)
    assert rig.rows("fridge")[-3:] == [(20, "off"), (20, "unavailable"), (HOUR + 21, "off")]


@pytest.mark.parametrize("seconds", [2, HOUR])
def test_what_was_recorded_under_a_clock_years_ahead_is_redated(rig_with, seconds):
    rig = rig_with()
    rig.wait(HOUR)
    rig.machine.wall += 9 * YEAR
    rig.wait(1)
    rig.say("bed", "on")
    rig.wait(seconds)
    rig.machine.wall -= 9 * YEAR
    with pytest.raises(ClockRanAheadError) as caught:
        rig.say("bed", "on")
    leap = caught.value.leap
    redate(rig.database, leap.end, caught.value.seconds, leap.start)
    Documents(rig.database).remove_all("checkpoint/")
    rig.start()
    rig.say("fridge", "on")
    rig.wait(HOUR)
    assert (HOUR + 1, "on") in rig.rows("bed")
    assert rig.rows("fridge")[-1] == (HOUR + 1 + seconds, "on")
    assert_gapless(rig.episodes())
    assert rig.episodes()[-1].start <= rig.machine.wall


@pytest.mark.parametrize("absurd", ["1970-01-01T00:00:05Z", "2090-01-01T00:00:00Z", "9999-01-01T00:00:00Z"])
def test_an_absurd_payload_time_does_not_move_the_event_clock(rig_with, absurd):
    rig = rig_with(top='clock = "events"')
    rig.say("bed", timed("on", "2025-06-15T15:07:00Z"))
    rig.say("fridge", timed("on", absurd))
    rig.say("fridge", timed("off", "2025-06-15T15:07:30Z"))
    assert rig.rows("fridge") == [(0, "on"), (30, "off")]


def test_the_event_clock_follows_two_sensors_that_agree(rig_with):
    rig = rig_with(top='clock = "events"')
    rig.say("bed", timed("on", "2025-06-15T15:07:00Z"))
    rig.say("door", timed("on", "2035-06-15T15:07:00Z"))
    rig.say("fridge", timed("on", "2035-06-15T15:07:30Z"))
    assert rig.rows("fridge")[-1] == (3652 * DAY + 30, "on")


def test_a_late_payload_takes_effect_now(rig_with):
    rig = rig_with(top='clock = "events"')
    rig.say("bed", timed("on", "2025-06-15T15:07:00Z"))
    rig.say("fridge", timed("on", "2025-06-15T15:06:58Z"))
    rig.say("door", timed("on", "2025-06-15T12:00:00Z"))
    assert rig.rows("fridge") == [(0, "on")]
    assert rig.rows("door") == [(0, "unavailable"), (0, "on")]


def test_the_end_of_daylight_saving_is_no_step(rig_with):
    rig = rig_with(top='clock = "events"')
    rig.say("fridge", timed("on", "2025-10-26T02:50:00+02:00"))
    rig.say("fridge", timed("off", "2025-10-26T02:10:00+01:00"))
    *_, (opened, _), (closed, _) = rig.rows("fridge")
    assert closed - opened == 1200


def test_one_sensor_with_a_wild_clock_cannot_drag_the_event_clock_along(rig_with):
    rig = rig_with(top='clock = "events"')
    rig.say("fridge", timed("on", "2090-01-01T00:00:00Z"))
    rig.say("bed", timed("on", "2025-06-15T15:07:00Z"))
    rig.say("fridge", timed("on", "2090-01-01T00:00:10Z"))
    rig.say("fridge", timed("off", "2090-01-01T00:00:20Z"))
    rig.say("bed", timed("off", "2025-06-15T15:07:30Z"))
    assert rig.rows("bed") == [(0, "on"), (30, "off")]


@pytest.mark.parametrize("wrong", ["1970-01-01T00:00:00Z", "2025-06-15T15:10:00Z"])
def test_a_wrong_payload_time_costs_no_event_on_the_system_clock(rig_with, wrong):
    rig = rig_with()
    rig.say("fridge", timed("on", wrong))
    rig.wait(30)
    rig.say("fridge", timed("off", "2025-06-15T15:07:30Z"))
    assert rig.rows("fridge") == [(0, "on"), (30, "off")]


def test_on_the_event_clock_a_source_is_out_once_time_passes_without_it(tmp_path, database, three_sensors):
    text = three_sensors('clock = "events"\nserial.hub.port = "none"')
    rig = Rig(tmp_path, database, text.replace('topic = "fridge"', 'serial = "hub"'))
    rig.say("bed", timed("on", "2025-06-15T15:07:00Z"))
    rig.link(up=False)
    rig.link(up=True)
    assert rig.rows("bed") == [(0, "on")]
    rig.link(up=False)
    rig.source.name = "serial.hub"
    rig.arrive(Message(b"fridge,on,2025-06-15T15:08:00Z"))
    rig.start()
    assert rig.rows("bed") == [(0, "on"), (0, "unavailable"), (60, "on")]


def test_a_gateway_s_greeting_before_the_first_event_is_no_loss(rig_with):
    rig = rig_with(top='clock = "events"', fridge='availability = "gateway"')
    rig.say("gateway", "online", retained=True)
    assert not rig.daemon.status().drops
    rig.say("fridge", "on")
    assert rig.daemon.status().drops == {"without a time": 1}
