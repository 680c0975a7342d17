import os
import signal
from itertools import pairwise
from pathlib import Path

import pytest

from streamhmm.config import load_config
from streamhmm.daemon.scheduling import Scheduling
from streamhmm.home import DAY, HOUR, parse_time
from streamhmm.simulation import FLAT, simulate
from streamhmm.storage.documents import RETRAIN_REQUEST, Documents
from streamhmm.storage.labels import Labels
from streamhmm.storage.models import Models
from tests.support.homes import serial_line, settings
from tests.support.rig import FakeMachine
from tests.support.waiting import eventually

SIMULATED = simulate(FLAT, days=8, seed=4)


@pytest.mark.parametrize(
    ("every_days", "expected"), [(1, [2.5, 26.5, 50.5, 74.5]), (2, [26.5, 74.5]), (0, [])]
)
def test_retraining_starts_at_the_set_hour(tmp_path, database, every_days, expected):
    (path := tmp_path / "home.toml").write_text(
        f'timezone = "Asia/Tokyo"\nretraining.every_days = {every_days}'
    )
    config = load_config(path)
    machine = FakeMachine(parse_time("2026-03-04T01:00", config.home.zone))
    scheduling, starts = Scheduling(config, path, database, machine), []
    while machine.uptime < 4 * DAY:
        scheduling.check()
        if scheduling.is_running:
            starts.append(machine.uptime / HOUR)
            scheduling.close()
        machine.pass_time(HOUR / 2)
    assert starts == expected


def test_retraining_is_not_misled_by_a_clone_in_the_current_folder(tmp_path, database, monkeypatch, caplog):
    (tmp_path / "streamhmm").mkdir()
    (tmp_path / "streamhmm/__init__.py").write_text("raise ImportError('this clone was never built')")
    (path := tmp_path / "home.toml").write_text('timezone = "UTC"\nsensors.bed.kind = "bed"')
    monkeypatch.chdir(tmp_path)
    scheduling = Scheduling(load_config(path), path, database, FakeMachine())
    Documents(database).put(RETRAIN_REQUEST)
    eventually(lambda: scheduling.check() or not scheduling.is_running)
    assert "failed" not in caplog.text
    assert Models(database).history()


def test_a_new_model_is_taken_up_without_a_lost_event_or_a_broken_episode(pty, daemon_for, database):
    zone, half = SIMULATED.home.zone, len(SIMULATED.readings) * 3 // 4
    daemon = daemon_for(settings(SIMULATED.home, pty=pty)).start().wait_for_log("reading")
    pty.write(b"".join(serial_line(reading, zone) for reading in SIMULATED.readings[:half]))
    eventually(lambda: len(daemon.export("events")) == half)
    with database.transaction():
        for label in SIMULATED.labels:
            if label.activity == "relaxing" and label.end < SIMULATED.readings[half].time:
                Labels(database).add(label._replace(activity="telly"))
        Documents(database).put(RETRAIN_REQUEST)
    daemon.wait_for_log("Retraining.")
    children = Path(f"/proc/{daemon.process.pid}/task/{daemon.process.pid}/children")
    if children.exists():
        eventually(lambda: os.getpriority(os.PRIO_PROCESS, int(eventually(children.read_text))) == 19)
    daemon.wait_for_log("Now using model 1")
    pty.write(b"".join(serial_line(reading, zone) for reading in SIMULATED.readings[half:]))
    eventually(lambda: len(daemon.export("events")) == len(SIMULATED.readings))
    episodes = daemon.export("episodes")
    assert all(first["end"] == second["start"] for first, second in pairwise(episodes))
    assert "telly" in {episode["activity"] for episode in episodes}

    daemon.stop(signal.SIGKILL)
    database.execute("UPDATE models SET content = x'00'")
    daemon.start().wait_for_log("kinds and rooms alone").wait_for_log("reading")
    assert Models(database).current_id() == 1
