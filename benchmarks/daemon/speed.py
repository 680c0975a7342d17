"""Latency from event to state, and throughput, beside a bare client. Needs Mosquitto.

python -m benchmarks.daemon.speed
"""

import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from streamhmm.simulation import BUSY, simulate
from tests.support.brokers import Mosquitto
from tests.support.homes import mqtt_message, settings
from tests.support.waiting import eventually, free_port

SIMULATED = simulate(BUSY, days=6, seed=7)
MESSAGES = [mqtt_message(reading, SIMULATED.home.zone) for reading in SIMULATED.readings]
TIMED_ONE_BY_ONE = 1000


class Probe:
    """One thread and one connection, so that little of what is timed is its own."""

    def __init__(self, port):
        self.states = 0
        self.client = Client(CallbackAPIVersion.VERSION2)
        self.client.on_message = self._count
        self.client.max_inflight_messages = 0
        self.client.connect("127.0.0.1", port)
        self.client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self.client.subscribe("streamhmm/home/state")

    def seconds_for(self, messages):
        expected, start = self.states + len(messages), time.perf_counter()
        for topic, payload in messages:
            self.client.publish(topic, payload, qos=1)
        while self.states < expected:
            self.client.loop()
            assert time.perf_counter() < start + 120, "a message was lost"
        return time.perf_counter() - start

    def _count(self, *_):
        self.states += 1


@contextmanager
def running(contender, commit_seconds):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        broker = Mosquitto(folder).start()
        config = folder / "home.toml"
        config.write_text(settings(SIMULATED.home, broker=broker, web_port=free_port()))
        command = {
            "bare": ["benchmarks.daemon.bare_client", broker.port, folder],
            "streamhmm": ["streamhmm", "run", "--config", config],
        }[contender]
        launch = [sys.executable, "-m", "benchmarks.daemon.slow_disk", commit_seconds, *command]
        process = subprocess.Popen(map(str, launch), stderr=subprocess.DEVNULL)
        try:
            watcher = broker.client("streamhmm/home/availability")
            eventually(lambda: watcher.messages)
            yield Probe(broker.port)
        finally:
            process.kill()
            broker.stop()


def measure(commit_seconds):
    """The contenders take turns, event by event, so that a noisy machine treats both alike."""
    with running("bare", commit_seconds) as bare, running("streamhmm", commit_seconds) as ours:
        latencies = {bare: [], ours: []}
        for message in MESSAGES[:TIMED_ONE_BY_ONE]:
            for probe, seconds in latencies.items():
                seconds.append(probe.seconds_for([message]))
                time.sleep(0.010)  # sensors pause, so each event finds the contender waiting
        burst = MESSAGES[TIMED_ONE_BY_ONE:][: 2000 if commit_seconds else None]
        return [
            np.array([*np.percentile(seconds, [50, 99]) * 1000, len(burst) / probe.seconds_for(burst)])
            for probe, seconds in latencies.items()
        ]


if __name__ == "__main__":
    print(f"{'':26}{'p50 ms':>9}{'p99 ms':>9}{'events/s':>9}")
    for disk, commit_seconds in (("5 ms commits", 0.005), ("this disk", 0)):
        bare, ours = measure(commit_seconds)
        for name, figures in (("bare", bare), ("streamhmm", ours), ("ratio", ours / bare)):
            print(f"{disk:14}{name:12}", *(f"{figure:8.2f}" for figure in figures))
