import json

import pytest

from streamhmm.storage.labels import Labels
from tests.support.waiting import eventually

TOPIC = "streamhmm/home/label"
COOKING = {"activity": "Cooking", "start": "20m ago"}


@pytest.fixture
def start_daemon(broker, daemon_for):
    def start():
        client = broker.client(f"{TOPIC}/result", "streamhmm/home/availability", "streamhmm/home/state")
        daemon_for(f"""
            timezone = "UTC"
            clock = "events"
            web.enabled = false
            mqtt = {{ host = "127.0.0.1", port = {broker.port} }}
            sensors.fridge = {{ kind = "fridge", topic = "fridge" }}
        """).start()
        eventually(lambda: "online" in client.texts("streamhmm/home/availability"))
        client.publish("fridge", {"state": "on", "time": "2026-03-30T12:00:00Z"})
        eventually(lambda: client.texts("streamhmm/home/state"))
        return client

    return start


def command(client, topic, payload):
    count = len(client.texts(f"{TOPIC}/result"))
    client.publish(topic, payload)
    return json.loads(eventually(lambda: client.texts(f"{TOPIC}/result")[count:])[0])


def test_labels_are_taken_refused_and_undone_and_a_retained_one_is_ignored(start_daemon, broker, database):
    broker.client().publish(TOPIC, {"activity": "away", "start": "1h ago"}, retain=True)
    client = start_daemon()
    label = {
        "id": 1,
        "activity": "cooking",
        "start": "2026-03-30T11:40:00+00:00",
        "end": "2026-03-30T12:00:00+00:00",
    }
    assert command(client, TOPIC, COOKING) == {"result": "added", **label}
    assert "is not a time" in command(client, TOPIC, COOKING | {"end": "later"})["error"]
    assert "expected JSON" in command(client, TOPIC, "cooking")["error"]
    assert command(client, f"{TOPIC}/undo", {"id": 10**30})["result"] == "refused"
    assert [label.activity for label in Labels(database).between()] == ["cooking"]
    assert command(client, f"{TOPIC}/undo", {}) == {"result": "undone", **label}
    assert Labels(database).between() == []
