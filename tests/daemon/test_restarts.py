import json
import random
from datetime import UTC, datetime

import pytest

from streamhmm.daemon.followers.homeassistant import HomeAssistantFollower
from streamhmm.daemon.followers.labels import LabelsFollower
from streamhmm.history import changes_only
from streamhmm.home import HOUR, MINUTE, UNKNOWN, Label
from streamhmm.simulation import FLAT, simulate
from streamhmm.storage.database import open_database
from streamhmm.storage.documents import Documents
from streamhmm.storage.journal import Journal
from streamhmm.storage.labels import Labels
from streamhmm.transports.source import Message
from tests.support.homes import mqtt_message, settings
from tests.support.rig import START, Rig

HOME = simulate(FLAT, days=2, seed=1)
SETTINGS = settings(HOME.home, extra="mqtt = {}")


def messages():
    for number, reading in enumerate(HOME.readings):
        topic, payload = mqtt_message(reading, HOME.home.zone)
        yield Message(payload.encode(), topic, receipt=number)


def test_crashes_and_redelivery_change_nothing(tmp_path, database):
    with open_database(tmp_path / "calm") as other:
        calm = Rig(tmp_path, other, SETTINGS)
        calm.arrive(*messages())
        expected = calm.episodes(), calm.daemon.status().belief, calm.rows("fridge")
    rig, chance, sent = Rig(tmp_path, database, SETTINGS), random.Random(0), []
    for message in messages():
        rig.machine.pass_time(20)
        rig.arrive(message)
        sent.append(message._replace(resent=True, backlog=True))
        if chance.random() < 0.1:
            belief = rig.daemon.status().belief
            rig.start()
            assert rig.daemon.status().belief == belief
            rig.arrive(*sent[-5:])
    assert (rig.episodes(), rig.daemon.status().belief, rig.rows("fridge")) == expected
    assert len(expected[0]) > 20


@pytest.mark.parametrize("name", ["recogniser", "position"])
def test_unreadable_checkpoints_cost_no_history(tmp_path, database, caplog, name):
    rig, stream = Rig(tmp_path, database, SETTINGS), list(messages())
    rig.arrive(*stream[:100])
    before = rig.episodes()
    Documents(database).put(f"checkpoint/{name}", b"rubbish")
    rig.start()
    rig.arrive(*stream[100:])
    after = rig.episodes()
    assert "starts afresh" in caplog.text
    assert after[: len(before) - 1] == before[:-1]
    assert [episode.end for episode in after] == [*(episode.start for episode in after[1:]), None]


def test_a_command_that_the_broker_sends_again_is_obeyed_once(rig_with, database):
    rig = rig_with([LabelsFollower])
    for start in (1, 2, 3):
        Labels(database).add(Label(start, start + 1, "cooking"))
    rig.say("streamhmm/home/label/undo", "{}", receipt=1)
    rig.start()
    rig.say("streamhmm/home/label/undo", "{}", receipt=1, resent=True)
    assert len(Labels(database).between()) == 2
    rig.say("streamhmm/home/label/undo", "{}", receipt=2, resent=True)  # its first copy never arrived
    assert len(Labels(database).between()) == 1


@pytest.mark.parametrize("orderly", [True, False])
def test_what_i_am_doing_now_outlasts_a_restart(rig_with, database, orderly):
    rig = rig_with([HomeAssistantFollower], top="activities.nap = {}")
    rig.say("bed", "on")
    rig.wait(HOUR)
    rig.say("streamhmm/home/homeassistant/label/set", "nap")
    rig.wait(20 * MINUTE)
    if orderly:
        rig.daemon.sign_off()
    rig.machine.pass_time(10)
    rig.start()
    rig.wait(30 * MINUTE)
    assert [episode.activity for episode in rig.episodes()][-3:] == ["sleeping", UNKNOWN, "sleeping"]
    (label,) = Labels(database).between()
    assert label.end == pytest.approx(rig.machine.wall, abs=MINUTE)


def test_a_configured_meaning_bounds_a_label_before_any_retraining(rig_with, database):
    rig = rig_with([HomeAssistantFollower], top='activities.bath.means = "showering"')
    rig.say("streamhmm/home/homeassistant/label/set", "bath")
    rig.wait(30 * MINUTE)
    assert Labels(database).between() == [Label(START, START + 10 * MINUTE, "bath")]


def awkward_messages(chance):
    """Bursts within a second, repeats, outages, retained copies, and late, absurd and missing times."""
    time = START
    for number in range(100):
        time += chance.choice([0, 0, 0.0006, 1, 1, 20, 400])
        stamp = time + (chance.choice([0] * 12 + [-2, -30, -900, -START]) if number else 0)
        payload = {"state": chance.choice(["on", "off"] * 4 + ["unavailable"])}
        if number == 0 or chance.random() < 0.95:
            payload["time"] = datetime.fromtimestamp(stamp, UTC).isoformat()
        topic, retained = chance.choice(["door", "bed", "fridge", "fridge"]), chance.random() < 0.1
        yield Message(json.dumps(payload).encode(), topic, retained, receipt=number)


@pytest.mark.parametrize("fridge", ["", "debounce = 2", "auto_off = 30", "expire_after = 300"])
def test_crashes_change_nothing_in_an_awkward_stream(tmp_path, three_sensors, fridge):
    text, chance = three_sensors('clock = "events"', fridge), random.Random(0)
    stream, outcomes = list(awkward_messages(chance)), []
    for crash_rate in (0, 0.3):
        with open_database(tmp_path / str(crash_rate)) as database:
            rig = Rig(tmp_path, database, text)
            for number, message in enumerate(stream, 1):
                rig.arrive(message)
                if chance.random() < crash_rate:
                    rig.start()
                    rig.arrive(*(sent._replace(resent=True, backlog=True) for sent in stream[:number][-5:]))
            changes = changes_only(Journal(database, rig.config.home).readings())
            outcomes.append((list(changes), rig.episodes(), rig.daemon.status().belief))
    assert outcomes[0] == outcomes[1]
