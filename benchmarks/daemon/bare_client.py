"""The least that a durable subscriber can do: commit each message, republish it, acknowledge it."""

import socket
import sys
from pathlib import Path

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from streamhmm.storage.database import open_database


def relay(client, database, message):
    with database.transaction():
        database.execute("INSERT INTO messages VALUES (?, ?)", (message.topic, message.payload))
    client.publish("streamhmm/home/state", message.payload, retain=True)


if __name__ == "__main__":
    with open_database(Path(sys.argv[2])) as database:
        database.execute("CREATE TABLE messages (topic, payload)")
        client = Client(CallbackAPIVersion.VERSION2, "bare", clean_session=False, userdata=database)
        client.on_message = relay
        client.on_connect = lambda *_: client.subscribe("home/#", 1)
        client.on_subscribe = lambda *_: client.publish("streamhmm/home/availability", "online", retain=True)
        client.connect("127.0.0.1", int(sys.argv[1]))
        client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        client.loop_forever()
