import random

from streamhmm.simulation import FLAT, simulate
from streamhmm.storage.database import open_database
from streamhmm.storage.documents import Documents
from streamhmm.transports.source import Message
from tests.support.homes import mqtt_message, settings
from tests.support.rig import Rig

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


def test_unreadable_checkpoints_cost_no_history(tmp_path, database, caplog):
    rig, stream = Rig(tmp_path, database, SETTINGS), list(messages())
    rig.arrive(*stream[:100])
    before = rig.episodes()
    Documents(database).put("checkpoint/recogniser", b"rubbish")
    rig.start()
    rig.arrive(*stream[100:])
    after = rig.episodes()
    assert "starts afresh" in caplog.text
    assert after[: len(before) - 1] == before[:-1]
    assert [episode.end for episode in after] == [*(episode.start for episode in after[1:]), None]
