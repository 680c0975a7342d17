"""Memory over a simulated year, start-up with its journal, idle CPU and disk writes. Linux, with Mosquitto.

python -m benchmarks.daemon.footprint
"""

import re
import tempfile
import time
from itertools import islice
from pathlib import Path

from streamhmm.home import DAY, format_time
from streamhmm.simulation import BUSY, simulate
from tests.support.brokers import Mosquitto
from tests.support.homes import mqtt_message, serial_line, settings
from tests.support.ports import Pty
from tests.support.processes import DaemonProcess
from tests.support.waiting import eventually, free_port

YEAR = simulate(BUSY, days=365, seed=7)
ZONE = YEAR.home.zone
AVAILABILITY, STATE = "streamhmm/home/availability", "streamhmm/home/state"
IDLE_SECONDS = 60
SETTLING_SECONDS = 10


def kernel_figure(daemon, file, name):
    return int(
        re.search(rf"^{name}:\s*(\d+)", Path(f"/proc/{daemon.process.pid}/{file}").read_text(), re.M)[1]
    )


def cpu_seconds(daemon):
    threads = Path(f"/proc/{daemon.process.pid}/task").iterdir()
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9


def start(folder, broker, **options):
    (path := folder / "home.toml").write_text(
        settings(YEAR.home, broker=broker, web_port=free_port(), **options)
    )
    watcher, began = broker.client(AVAILABILITY), time.perf_counter()
    daemon = DaemonProcess(path).start()
    eventually(lambda: "online" in watcher.texts(AVAILABILITY))
    return daemon, time.perf_counter() - began


def play_a_year(folder, broker):
    pty = Pty(folder / "tty").plug()
    daemon, _ = start(folder, broker, pty=pty)
    readings, megabytes = YEAR.stream(), []
    while stretch := list(islice(readings, 100_000)):
        pty.write(b"".join(serial_line(reading, ZONE) for reading in stretch))
        megabytes.append(f"{kernel_figure(daemon, 'status', 'VmRSS') / 1024:.1f}")
    print("resident MB after each 100,000 events:", *megabytes)
    daemon.stop()


def stand_idle(folder, broker):
    daemon, seconds = start(folder, broker, clock="system")
    print(f"online after {seconds:.2f} s with a year's journal")
    time.sleep(SETTLING_SECONDS)
    before = cpu_seconds(daemon)
    time.sleep(IDLE_SECONDS)
    print(f"idle CPU: {(cpu_seconds(daemon) - before) / IDLE_SECONDS:.3%} of one core")
    daemon.stop()


def write_a_day(folder, broker):
    """Each event is committed alone, as in a real home."""
    daemon, _ = start(folder, broker, extra='state_dir = "day"')
    sensors, before = broker.client(STATE), kernel_figure(daemon, "io", "write_bytes")
    day = [reading for reading in islice(YEAR.stream(), 9999) if reading.time < YEAR.start + DAY]
    for reading in day:
        sensors.publish(*mqtt_message(reading, ZONE))
        stamp = format_time(reading.time, ZONE).encode()
        eventually(lambda stamp=stamp: sensors.messages and stamp in sensors.messages[-1].payload)
    written = kernel_figure(daemon, "io", "write_bytes") - before
    print(f"{written / 1e6:.1f} MB written for a day of {len(day)} events")
    daemon.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir="/var/tmp") as name:
        broker = Mosquitto(Path(name)).start()
        try:
            for step in (play_a_year, stand_idle, write_a_day):
                step(Path(name), broker)
        finally:
            broker.stop()
