"""What goes wrong around a daemon that is left alone, with real processes."""

import os
import random
import resource
import shutil
import signal
import socket
import sqlite3
import stat
import subprocess
from contextlib import closing

import pytest

from streamhmm.errors import UserError
from streamhmm.history import changes_only
from streamhmm.simulation import THREE_SENSORS, simulate
from streamhmm.storage.database import open_database
from streamhmm.storage.journal import Journal
from tests.support.brokers import MOSQUITTO, Mosquitto
from tests.support.homes import mqtt_message, serial_line, settings
from tests.support.processes import streamhmm
from tests.support.waiting import eventually

SIMULATED = simulate(THREE_SENSORS, days=4, seed=3)
HOME = SIMULATED.home
AVAILABILITY, STATE, EPISODE = (f"streamhmm/home/{leaf}" for leaf in ("availability", "state", "episode"))
needs_mosquitto = pytest.mark.skipif(not MOSQUITTO, reason="Mosquitto is not installed")


def changes(daemon):
    """What `export events` would print, without starting a process for each look."""
    with open_database(daemon.config.parent / "state") as database:
        return list(changes_only(Journal(database, HOME).readings()))


def states_of(daemon, sensor):
    return [reading.state for reading in changes(daemon) if reading.sensor == sensor]


def online(broker, daemon, **options):
    subscriber = broker.client(AVAILABILITY, STATE, EPISODE, **options)
    eventually(lambda: "online" in subscriber.texts(AVAILABILITY)[-1:] or daemon.process.poll() is not None)
    assert daemon.process.poll() is None, daemon.log
    return subscriber


def test_the_broker_may_come_late_and_restart(mosquitto, daemon_for):
    mosquitto.stop()
    daemon = daemon_for(settings(HOME, broker=mosquitto, clock="system")).start().wait_for_log("cannot reach")
    online(mosquitto.start(), daemon).publish("home/bed", "on")
    assert daemon.log.count("cannot reach") == 1
    eventually(lambda: states_of(daemon, "bed")[-1:] == ["on"])
    mosquitto.stop()
    daemon.wait_for_log("hung up")
    subscriber = online(mosquitto.start(), daemon)
    assert states_of(daemon, "bed") == ["unavailable", "off", "on", "unavailable", "on"]
    assert eventually(lambda: subscriber.documents(STATE))[-1]["activity"] != "unknown"


def test_episodes_wait_on_disk_for_the_broker(mosquitto, pty, daemon_for):
    mosquitto.stop()
    daemon = daemon_for(settings(HOME, broker=mosquitto, pty=pty)).start().wait_for_log("reading")
    pty.write(b"".join(serial_line(reading, HOME.zone) for reading in SIMULATED.readings))
    eventually(lambda: len(changes(daemon)) == len(SIMULATED.readings))
    daemon.stop(signal.SIGKILL)
    subscriber = mosquitto.start().client(EPISODE)
    starts = [row["start"] for row in daemon.start().export("episodes")]
    eventually(lambda: len(subscriber.texts(EPISODE)) >= 2 * len(starts) - 1)
    assert [episode["start"] for episode in subscriber.documents(EPISODE)][::2][: len(starts)] == starts


def test_untimed_messages_sent_during_downtime_arrive_as_levels(mosquitto, daemon_for):
    daemon = daemon_for(settings(HOME, broker=mosquitto, clock="system")).start()
    subscriber = online(mosquitto, daemon)
    daemon.stop(signal.SIGKILL)
    eventually(lambda: subscriber.texts(AVAILABILITY)[-1] == "offline")
    for state in ["on", "off"] * 30:
        subscriber.publish("home/fridge", state)
    online(mosquitto, daemon.start()).publish("home/fridge", "on")
    backlog = ["unavailable", "on", "unavailable", "off"] * 30
    eventually(lambda: states_of(daemon, "fridge") == ["unavailable", "off", *backlog, "on"])


def test_a_serial_device_may_be_absent_noisy_and_replugged(pty, daemon_for):
    pty.unplug()
    daemon = daemon_for(settings(HOME, pty=pty, clock="system")).start().wait_for_log("cannot read")
    pty.plug()
    daemon.wait_for_log("reading")
    pty.write(random.Random(0).randbytes(20_000) + b"x" * 50_000 + b"\nbed,on\r\n")
    eventually(lambda: states_of(daemon, "bed")[-1:] == ["on"])
    pty.unplug()
    daemon.wait_for_log("unplugged")
    pty.plug()
    eventually(lambda: states_of(daemon, "bed") == ["unavailable", "off", "on", "unavailable", "on"])
    assert "1 oversized" in streamhmm("status", "--config", daemon.config).stdout


def test_bad_messages_are_acknowledged_and_a_flood_starves_nobody(mosquitto, daemon_for):
    daemon = daemon_for(settings(HOME, broker=mosquitto, clock="system")).start()
    sensors = online(mosquitto, daemon)
    for payload in [b"\xff\xfe", "maybe", "x" * 100_000] * 10:
        sensors.publish("home/bed", payload)
    for state in ["on", "off"] * 2000:
        sensors.publish("home/fridge", state, qos=0, wait=False)
    sensors.publish("home/bed", "on")
    eventually(lambda: states_of(daemon, "bed") == ["on"])
    report = streamhmm("status", "--config", daemon.config).stdout
    assert "20 malformed, 10 oversized" in report
    assert "running" in report
    assert "not " not in report


@needs_mosquitto
def test_login_and_tls_are_checked_and_the_password_stays_out_of_the_log(tmp_path, daemon_for):
    key, certificate, users = (tmp_path / name for name in ("key.pem", "broker.pem", "users"))
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=broker -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    subprocess.run(["mosquitto_passwd", "-b", "-c", users, "pi", "right-secret"], check=True)
    broker = Mosquitto(tmp_path)
    broker.settings = f"certfile {certificate}\nkeyfile {key}\npassword_file {users}"

    def attempt(extra, **options):
        extra = f'mqtt.tls = true\nmqtt.username = "pi"\n{extra}'
        return daemon_for(settings(HOME, broker=broker, extra=extra)).start(**options)

    try:
        broker.start()
        attempt('mqtt.password = "right-secret"').wait_for_log("certificate verify failed").stop()
        trusting = 'mqtt.ca_file = "broker.pem"\n'
        refused = attempt(trusting + 'mqtt.password = "wrong-secret"').wait_for_log("refused the login")
        assert "secret" not in refused.log + streamhmm("status", "--config", refused.config).stdout
        refused.stop()
        (credentials := tmp_path / "credentials").mkdir()
        (credentials / "mqtt_password").write_text("right-secret\n")
        daemon = attempt(trusting, env=os.environ | {"CREDENTIALS_DIRECTORY": str(credentials)})
        sensors = online(broker, daemon, login=("pi", "right-secret"), ca_file=certificate)
        for reading in SIMULATED.readings:
            sensors.publish(*mqtt_message(reading, HOME.zone), wait=False)
        eventually(lambda: len(changes(daemon)) == len(SIMULATED.readings))
    finally:
        broker.stop()


def test_a_second_daemon_is_refused_and_the_state_is_private(pty, daemon_for, tmp_path):
    first = daemon_for(settings(HOME, pty=pty)).start().wait_for_log("reading")
    second = streamhmm("run", "--config", first.config, check=False)
    assert second.returncode == 1
    assert "another daemon is already running" in second.stderr
    state = tmp_path / "state"
    assert {stat.S_IMODE(path.stat().st_mode) for path in state.iterdir()} == {0o600}
    assert stat.S_IMODE(state.stat().st_mode) == 0o700
    assert first.stop() == 0


def test_a_full_disk_is_reported_and_loses_nothing(mosquitto, daemon_for):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))

    daemon = daemon_for(settings(HOME, broker=mosquitto)).start(preexec_fn=limit_files)
    sensors = online(mosquitto, daemon)
    for reading in SIMULATED.readings:
        heard = len(sensors.texts(STATE))
        sensors.publish(*mqtt_message(reading, HOME.zone))
        eventually(lambda heard=heard: len(sensors.texts(STATE)) > heard or daemon.process.poll())
    assert daemon.process.wait(30) == 1
    assert "full" in daemon.log
    assert "Traceback" not in daemon.log
    daemon.start()
    eventually(lambda: len(changes(daemon)) == len(SIMULATED.readings))


def test_a_damaged_database_or_model_is_reported_and_left_alone(pty, daemon_for, tmp_path):
    (tmp_path / "first.model").write_bytes(b"not a model")
    daemon = daemon_for(settings(HOME, pty=pty, extra='model = "first.model"'))
    assert "first.model" in streamhmm("run", "--config", daemon.config, check=False).stderr
    (path := tmp_path / "state/streamhmm.db").write_bytes(rubbish := b"rubbish" * 1000)
    assert "is damaged" in streamhmm("run", "--config", daemon.config, check=False).stderr
    assert path.read_bytes() == rubbish


def test_an_emptied_database_is_reported_and_its_latest_changes_are_left_alone(tmp_path, caplog):
    (tmp_path / "streamhmm.db").touch()
    (changes := tmp_path / "streamhmm.db-wal").write_bytes(b"the latest changes")
    with pytest.raises(UserError, match="is damaged"), open_database(tmp_path):
        pass
    changes.unlink()
    with open_database(tmp_path):
        assert "was empty" in caplog.text


def test_state_from_a_newer_version_is_refused(pty, daemon_for, database):
    database.execute("PRAGMA user_version = 99")
    daemon = daemon_for(settings(HOME, pty=pty))
    assert "newer streamhmm" in streamhmm("run", "--config", daemon.config, check=False).stderr


def test_a_backup_taken_while_running_restores(pty, daemon_for, tmp_path):
    daemon = daemon_for(settings(HOME, pty=pty)).start().wait_for_log("reading")
    pty.write(b"".join(serial_line(reading, HOME.zone) for reading in SIMULATED.readings))
    eventually(lambda: len(changes(daemon)) == len(SIMULATED.readings))
    arguments = "backup", tmp_path / "copy.db", "--config", daemon.config
    streamhmm(*arguments)
    assert "never overwrites" in streamhmm(*arguments, check=False).stderr
    before = daemon.export("events"), daemon.export("episodes")
    daemon.stop()
    shutil.rmtree(tmp_path / "state")
    (tmp_path / "state").mkdir()
    restored = (tmp_path / "copy.db").rename(tmp_path / "state/streamhmm.db")
    assert stat.S_IMODE(restored.stat().st_mode) == 0o600
    daemon.start().wait_for_log("reading")
    assert (daemon.export("events"), daemon.export("episodes")) == before
    with closing(sqlite3.connect(restored)) as database:
        assert database.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def test_systemd_hears_ready_watchdog_and_stopping_without_any_source(pty, daemon_for, tmp_path_factory):
    pty.unplug()
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(address := str(tmp_path_factory.mktemp("s") / "notify"))
        systemd.settimeout(60)
        environment = os.environ | {"NOTIFY_SOCKET": address, "WATCHDOG_USEC": "1000000"}
        daemon = daemon_for(settings(HOME, pty=pty)).start(env=environment)
        assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
        assert daemon.stop() == 0
        eventually(lambda: systemd.recv(99) == b"STOPPING=1")
