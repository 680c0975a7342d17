"""An MQTT client that stands for the sensors and for other subscribers."""

import json
import socket
import threading

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion


class Listener:
    def __init__(self, port, topics, login=None, ca_file=None):
        self.messages = []
        ready = threading.Event()
        self._client = client = Client(CallbackAPIVersion.VERSION2)
        client.on_message = lambda _client, _user, message: self.messages.append(message)
        client.on_connect = lambda *_: client.subscribe([(topic, 1) for topic in topics or ["nothing"]])
        client.on_subscribe = lambda *_: ready.set()
        if login:
            client.username_pw_set(*login)
        if ca_file:
            client.tls_set(str(ca_file))
        client.connect("127.0.0.1", port)
        client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        client.loop_start()
        assert ready.wait(30)

    def publish(self, topic, payload, qos=1, retain=False, wait=True):
        text = json.dumps(payload) if isinstance(payload, dict | list) else payload
        sent = self._client.publish(topic, text, qos, retain)
        if wait:
            sent.wait_for_publish(30)

    def texts(self, topic):
        return [message.payload.decode() for message in list(self.messages) if message.topic == topic]

    def documents(self, topic):
        return [json.loads(text) for text in self.texts(topic)]

    def close(self):
        self._client.disconnect()
        self._client.loop_stop()
