"""A real daemon between a real broker or pseudo-terminal and a separate subscriber."""

import random
import signal

import pytest

from streamhmm.history import write_events
from streamhmm.home import format_time
from streamhmm.simulation import FLAT, simulate
from tests.support.homes import mqtt_message, serial_line, settings
from tests.support.processes import rows, streamhmm
from tests.support.waiting import eventually

HOME = simulate(FLAT, days=3, seed=2)
ZONE = HOME.home.zone
AVAILABILITY, STATE, EPISODE = (f"streamhmm/home/{leaf}" for leaf in ("availability", "state", "episode"))


@pytest.fixture
def model(tmp_path):
    with (tmp_path / "events.csv").open("w") as file:
        write_events(file, HOME.readings, ZONE)
    (tmp_path / "plain.toml").write_text(settings(HOME.home))
    arguments = tmp_path / "events.csv", "--config", tmp_path / "plain.toml"
    streamhmm("train", *arguments, "--output", tmp_path / "first.model")
    replayed = rows(streamhmm("replay", *arguments, "--model", tmp_path / "first.model").stdout)
    return 'model = "first.model"', [(row["start"], row["end"], row["activity"]) for row in replayed]


def wait_until_all_is_heard(daemon, subscriber):
    last = format_time(HOME.readings[-1].time, ZONE)
    eventually(lambda: any(last in text for text in subscriber.texts(STATE)[-1:]))
    stored = len(daemon.export("episodes"))
    eventually(lambda: len({episode["id"] for episode in subscriber.documents(EPISODE)}) >= stored)


def assert_same_episodes(subscriber, replayed):
    ended = {
        e["id"]: (e["start"], e["end"], e["activity"]) for e in subscriber.documents(EPISODE) if e["end"]
    }
    assert list(ended.values()) == replayed[: len(ended)]
    assert len(ended) >= len(replayed) - 6 > 30


def test_episodes_over_mqtt_equal_replay(each_broker, daemon_for, model):
    subscriber = each_broker.client(AVAILABILITY, STATE, EPISODE)
    daemon = daemon_for(settings(HOME.home, broker=each_broker, extra=model[0])).start()
    eventually(lambda: "online" in subscriber.texts(AVAILABILITY))
    for reading in HOME.readings:
        subscriber.publish(*mqtt_message(reading, ZONE))
    wait_until_all_is_heard(daemon, subscriber)
    assert_same_episodes(subscriber, model[1])
    assert len(subscriber.texts(STATE)) >= len(HOME.readings)
    assert sum(subscriber.documents(STATE)[-1]["posterior"].values()) == pytest.approx(1)
    assert daemon.stop() == 0
    eventually(lambda: subscriber.texts(AVAILABILITY)[-1] == "offline")


def test_episodes_over_serial_equal_replay(broker, pty, daemon_for, model):
    subscriber = broker.client(AVAILABILITY, STATE, EPISODE)
    daemon = daemon_for(settings(HOME.home, broker=broker, pty=pty, extra=model[0])).start()
    eventually(lambda: "online" in subscriber.texts(AVAILABILITY))
    pty.write(b"".join(serial_line(reading, ZONE) for reading in HOME.readings))
    wait_until_all_is_heard(daemon, subscriber)
    assert_same_episodes(subscriber, model[1])


def test_without_a_broker_episodes_are_logged(pty, daemon_for):
    daemon = daemon_for(settings(HOME.home, pty=pty)).start().wait_for_log("reading")
    pty.write(b"".join(serial_line(reading, ZONE) for reading in HOME.readings))
    daemon.wait_for_log("sleeping from 2025-")


@pytest.mark.timeout(400)
def test_fifty_kills_lose_and_double_nothing(mosquitto, daemon_for, model):
    subscriber = mosquitto.client(AVAILABILITY, STATE, EPISODE)
    daemon = daemon_for(settings(HOME.home, broker=mosquitto, extra=model[0]))
    chance, share = random.Random(0), len(HOME.readings) // 50
    for kill in range(50):
        daemon.start()
        eventually(lambda kill=kill: subscriber.texts(AVAILABILITY).count("online") > kill)
        kill_after = chance.randrange(share)
        for number, reading in enumerate(HOME.readings[kill * share : (kill + 1) * share]):
            subscriber.publish(*mqtt_message(reading, ZONE))
            if number == kill_after:
                daemon.stop(signal.SIGKILL)
    daemon.start()
    for reading in HOME.readings[50 * share :]:
        subscriber.publish(*mqtt_message(reading, ZONE))
    wait_until_all_is_heard(daemon, subscriber)
    assert daemon.export("events") == rows((daemon.config.parent / "events.csv").read_text())
    assert_same_episodes(subscriber, model[1])
