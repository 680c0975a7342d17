import json
from collections import defaultdict
from functools import partial

import pytest

from streamhmm.care import Memory
from streamhmm.daemon.followers.care import CareFollower
from streamhmm.daemon.followers.heartbeat import HeartbeatFollower
from streamhmm.daemon.followers.phones import PhonesFollower
from streamhmm.daemon.loop import Daemon
from streamhmm.errors import UserError
from streamhmm.home import DAY, HOUR, MINUTE
from streamhmm.storage.alerts import Alerts
from streamhmm.storage.database import open_database
from streamhmm.storage.documents import Documents
from streamhmm.storage.journal import Entry, Journal
from streamhmm.storage.notices import Notices
from streamhmm.transports.source import Message
from tests.care.receiver import SECRET, receiving
from tests.care.story import Story, at, ordinary, until
from tests.support.clients import Listener
from tests.support.homes import mqtt_message, settings
from tests.support.rig import START
from tests.support.waiting import eventually


@pytest.fixture
def receiver():
    with receiving() as server:
        yield server


@pytest.fixture
def told(monkeypatch):
    """What was published durably, by the topic's last word."""
    documents = defaultdict(list)

    def keep(_, topic, payload):
        documents[topic.removeprefix("streamhmm/home/")].append(json.loads(payload))

    monkeypatch.setattr(Daemon, "publish_durably", keep)
    return documents


def leave_fridge_open(rig):
    rig.say("fridge", "on")
    rig.wait(25 * MINUTE)


def test_an_alert_is_told_once_across_crashes_and_then_cleared(rig_with, database, told):
    rig = rig_with([CareFollower])
    leave_fridge_open(rig)
    rig.start()
    rig.wait(15 * MINUTE)
    rig.start()
    assert [alert.time for alert in Alerts(database).active()] == [START + 20 * MINUTE]
    rig.say("fridge", "off")
    raised, cleared = [each for each in told["alert"] if each["kind"] == "left_open"]
    assert (raised["cleared"], raised["subject"], raised["about_person"]) == (None, "fridge", True)
    assert (cleared["id"], cleared["outcome"]) == (raised["id"], "It is shut.")


def test_days_of_downtime_are_an_outage_and_nothing_else(rig_with, told):
    rig = rig_with([CareFollower])
    rig.say("bed", "on")
    rig.machine.pass_time(3 * DAY)
    rig.start()
    rig.wait(HOUR)
    assert [(each["kind"], bool(each["cleared"])) for each in told["alert"]] == [
        ("outage", False),
        ("outage", True),
    ]


def test_a_snooze_over_mqtt(rig_with, database):
    rig = rig_with([CareFollower])
    leave_fridge_open(rig)
    rig.arrive(Message(b"1", "streamhmm/home/alerts/snooze", retained=True))
    for nonsense in ("nan", "-1", "1e99", "soon"):
        rig.say("streamhmm/home/alerts/snooze", nonsense)
    assert rig.daemon.status().drops["malformed"] == 4
    rig.say("streamhmm/home/alerts/snooze", "0.5")
    assert Alerts(database).active() == []
    rig.wait(31 * MINUTE)
    assert [alert.time for alert in Alerts(database).active()] == [START + 55 * MINUTE]


def test_a_lost_checkpoint_leaves_no_alert_behind_and_keeps_the_baseline(rig_with, database):
    rig = rig_with([CareFollower])
    leave_fridge_open(rig)
    Documents(database).put("checkpoint/care", b"junk")
    Documents(database).put("care baseline", json.dumps({day: {"sleep": 8} for day in range(28)}).encode())
    rig.start()
    rig.wait(11 * MINUTE)
    assert Alerts(database).active() == []
    assert len(Memory.from_bytes(Documents(database).get("checkpoint/care")).diary.baseline) == 28


def test_damaged_documents_do_not_stop_the_daemon(rig_with, database, caplog):
    for name in ("checkpoint/care", "care baseline", "care studied"):
        Documents(database).put(name, b"\xff junk")
    leave_fridge_open(rig_with([CareFollower]))
    assert [alert.kind for alert in Alerts(database).active()] == ["left_open"]
    assert "baseline for slow change is damaged" in caplog.text


def test_history_imported_while_it_runs_is_learned_from_and_raises_nothing(rig_with, database, tmp_path):
    rig = rig_with([CareFollower])
    rig.wait(MINUTE)
    with open_database(tmp_path / "state") as other:
        opening = [(START - day * DAY + late, late == 0) for day in range(30, 5, -1) for late in (0, HOUR)]
        entries = [Entry(time, "fridge", on, False, None) for time, on in opening]
        Journal(other, rig.config.home).append(entries)
    rig.wait(2 * MINUTE)
    rig.say("fridge", "on")
    rig.wait(2 * HOUR)
    assert [alert.time for alert in Alerts(database).between()] == [START + 3 * MINUTE + 1.5 * HOUR]


def test_one_summary_a_day_across_restarts(rig_with, told):
    rig = rig_with([CareFollower], top='alerts.summary_at = "18:00"')  # it is 17:07
    rig.say("fridge", "on")
    rig.say("fridge", "off")
    for _ in range(3):
        rig.wait(30 * MINUTE)
        rig.start()
    (summary,) = told["summary"]
    assert "T18:00" in summary["time"]
    assert "Last sign of life: fridge at 17:07." in summary["message"]


def with_rigs_clock(follower, rigs):
    factory = partial(follower, monotonic=lambda: rigs[0].machine.uptime if rigs else 0)
    factory.name = follower.name
    return factory


def test_messages_wait_on_disk_for_a_phone_and_arrive_once(rig_with, database, receiver, caplog):
    rigs, receiver.status = [], 503
    followers = [with_rigs_clock(PhonesFollower, rigs), CareFollower]
    rigs.append(rig := rig_with(followers, top=f'alerts.phones = ["{receiver.phone}"]'))
    waiting = partial(Notices(database, rig.config.alerts.phones).waiting, rig.config.alerts.phones[0])
    rig.say("fridge", "on")
    rig.wait(20 * MINUTE)
    eventually(lambda: rig.wait(0.02) or "phone 1 (json) wait on disk" in caplog.text)
    receiver.status = 200
    rig.start()
    eventually(lambda: rig.wait(0.02) or not waiting())
    (message,) = receiver.messages
    assert message["title"] == "Left open (home)"
    assert message["message"].startswith("fridge has been open for 20 min, since 17:07.")
    assert SECRET not in caplog.text + "".join(database.iterdump())


def test_phones_without_apprise_stop_the_start_with_advice(rig_with, receiver, monkeypatch):
    monkeypatch.setattr("streamhmm.transports.phones.find_spec", lambda name: None)
    with pytest.raises(UserError, match=r"needs Apprise.*pip install"):
        rig_with([PhonesFollower], top=f'alerts.phones = ["{receiver.phone}"]')


def test_the_heartbeat_repeats_and_says_once_that_it_fails(rig_with, receiver, caplog):
    rigs = []
    top = f'alerts.heartbeat = "{receiver.heartbeat}"'
    rigs.append(rig := rig_with([with_rigs_clock(HeartbeatFollower, rigs)], top=top))
    eventually(lambda: receiver.visits == [f"/{SECRET}"])
    receiver.status = 404
    eventually(lambda: rig.wait(MINUTE) or len(receiver.refused) >= 3)
    assert caplog.text.count("status 404") == 1
    assert SECRET not in caplog.text


def test_a_collapse_reaches_mqtt_and_a_phone_from_a_real_daemon(daemon_for, broker, receiver):
    home, listener = Story().config.home, Listener(broker.port, ["streamhmm/#"])
    daemon = daemon_for(settings(home, broker=broker, extra=f'alerts.phones = ["{receiver.phone}"]')).start()
    eventually(lambda: "online" in listener.texts("streamhmm/home/availability"))
    readings = until(ordinary(0), 0, "14:00")
    for reading in [*readings, readings[-1]._replace(time=at(0, "19:00"))]:
        listener.publish(*mqtt_message(reading, home.zone))
    eventually(lambda: receiver.messages and listener.documents("streamhmm/home/alert"))
    (alert,) = listener.documents("streamhmm/home/alert")
    assert (alert["kind"], alert["time"]) == ("inactivity", "2025-04-07T16:54:10+02:00")
    summaries = listener.documents("streamhmm/home/alerts")
    assert (summaries[0]["count"], summaries[-1]["active"]) == (0, [alert])
    assert receiver.messages[0]["title"] == "No sign of life (home)"
    assert daemon.stop() == 0
    assert SECRET not in daemon.log
    listener.close()


def test_a_restart_does_not_tell_of_a_silent_sensor_again(rig_with, database, told):
    rig = rig_with([CareFollower], top="alerts.limits.sensor_silent_hours = 0.25")
    rig.say("fridge", "on")
    rig.say("fridge", "off")
    rig.wait(90 * MINUTE)
    active = Alerts(database).active()
    assert {alert.kind for alert in active} == {"sensor_silent"}
    rig.daemon.sign_off()
    rig.start()
    rig.wait(5 * MINUTE)
    assert Alerts(database).between() == active
    assert len(told["alert"]) == len(active)
