"""Broker processes on free loopback ports."""

import getpass
import os
import shutil
import subprocess
import sys

from tests.support.clients import Listener
from tests.support.waiting import eventually, free_port, is_listening

MOSQUITTO = shutil.which("mosquitto", path=f"{os.environ['PATH']}:/usr/sbin")

_AMQTT = """
import asyncio, sys
from amqtt.broker import Broker

async def serve():
    await Broker({
        "listeners": {"default": {"type": "tcp", "bind": f"127.0.0.1:{sys.argv[1]}"}},
        "plugins": {"amqtt.plugins.authentication.AnonymousAuthPlugin": {"allow_anonymous": True}},
    }).start()
    await asyncio.Event().wait()

asyncio.run(serve())
"""


class Amqtt:
    def __init__(self, folder):
        self.folder = folder
        self.port = free_port()
        self._process = None
        self._clients = []

    def command(self):
        return [sys.executable, "-c", _AMQTT, str(self.port)]

    def start(self):
        with (self.folder / "broker.log").open("a") as log:
            self._process = subprocess.Popen(self.command(), stdout=log, stderr=log)
        eventually(lambda: is_listening(self.port))
        return self

    def stop(self):
        while self._clients:
            self._clients.pop().close()
        if self._process:
            self._process.terminate()
            self._process.wait()

    def client(self, *topics, **options):
        """A connected client that keeps what it hears on those topics, and can publish."""
        self._clients.append(Listener(self.port, topics, **options))
        return self._clients[-1]


class Mosquitto(Amqtt):
    settings = "allow_anonymous true"

    def command(self):
        path = self.folder / "mosquitto.conf"
        path.write_text(
            f"user {getpass.getuser()}\nset_tcp_nodelay true\nmax_queued_messages 0\n"
            f"listener {self.port} 127.0.0.1\n{self.settings}\n"
        )
        return [MOSQUITTO, "-c", str(path)]
