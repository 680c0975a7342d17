"""The daemon's start and its page's answers, and the commands that need a broker or a daemon."""

import time
from collections.abc import Iterator
from datetime import timedelta
from subprocess import DEVNULL, Popen

from benchmarks.daemon.footprint import AVAILABILITY, cpu_seconds, kernel_figure
from benchmarks.timing import Cost
from benchmarks.width.commands import IMPORT
from benchmarks.width.sizes import Subject
from tests.setup.announcements import binary, zigbee_device
from tests.support.brokers import Mosquitto
from tests.support.processes import COMMAND, DaemonProcess
from tests.support.waiting import eventually, free_port
from tests.web.site import fetch

REPEATS = 5
QUIET_SECONDS = 0.5


def costs(subject: Subject) -> Iterator[tuple[str, Cost]]:
    if not subject.wants(""):  # these rows build on each other, so they come all or none
        return
    if not (subject.folder / "state").exists():
        subject.write_files()
        subject.cost(IMPORT)
        subject.cost("retrain --force")
    broker, port = Mosquitto(subject.folder).start(), free_port()
    daemon = DaemonProcess(subject.configure(broker=broker, web_port=port))
    try:
        yield "`init`", _init(subject, broker)
        yield "`watch`, a day's messages", _watch(subject, broker)
        for start in ("first start", "restart"):
            listener = broker.client(AVAILABILITY)
            daemon.start()
            eventually(lambda listener=listener: "online" in listener.texts(AVAILABILITY))
            yield f"`run`, {start}, until online", _so_far(daemon)
            yield f"`run`, {start}, until idle", _when_idle(daemon)
            if start == "first start":
                daemon.stop()
        yield "`status`", subject.cost("status")
        yield from _views(subject, daemon, port)
    finally:
        if daemon.process:
            daemon.stop()
        broker.stop()
    yield "`demo --seconds 5`", subject.cost("demo --port 0 --seconds 5")


def _init(subject: Subject, broker: Mosquitto) -> Cost:
    devices = [zigbee_device(name, binary("contact")) for name in subject.simulation.home.sensors]
    broker.client().publish("zigbee2mqtt/bridge/devices", devices, retain=True)
    return subject.cost(f"init --yes --host 127.0.0.1 --port {broker.port} --output found.toml")


def _watch(subject: Subject, broker: Mosquitto) -> Cost:
    watch = DaemonProcess(subject.folder / "home.toml")
    watch.process = Popen([*COMMAND, "watch"], cwd=subject.folder, stdout=DEVNULL)
    try:
        _when_idle(watch)
        sensors = broker.client()
        for moment, sensor, state in subject.simulation.stream():
            if moment >= subject.simulation.midnight(1):
                break
            sensors.publish(f"home/{sensor}", state)
        return _when_idle(watch)
    finally:
        watch.process.terminate()
        watch.process.wait()


def _views(subject: Subject, daemon: DaemonProcess, port: int) -> Iterator[tuple[str, Cost]]:
    yesterday = subject.today - timedelta(1)
    label = {"activity": "relaxing", "start": f"{yesterday}T15:00", "end": f"{yesterday}T16:00"}
    requests = {
        "Now": ["now"],
        "Now, the outlook": ["outlook"],
        "A day": [f"days/{yesterday}"],
        "A month": [f"months/{yesterday}"],
        "A year's trends": ["trends/365"],
        "Teach": ["questions"],
        "Adding a label": ["labels", "POST", label],
        "Models": ["models"],
    }
    for name, (path, *rest) in requests.items():
        before = cpu_seconds(daemon)
        for _ in range(REPEATS):
            assert (answer := fetch(port, f"/api/{path}", *rest)).status == 200, answer
        seconds, megabytes = _so_far(daemon)
        yield name, ((seconds - before) / REPEATS, megabytes)


def _so_far(daemon: DaemonProcess) -> Cost:
    return cpu_seconds(daemon), kernel_figure(daemon, "status", "VmHWM") / 1024


def _when_idle(daemon: DaemonProcess) -> Cost:
    before = -1.0
    while (now := cpu_seconds(daemon)) - before > QUIET_SECONDS / 100:
        before = now
        time.sleep(QUIET_SECONDS)
    return _so_far(daemon)
