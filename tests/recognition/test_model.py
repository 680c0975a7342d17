from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from streamhmm.errors import UserError
from streamhmm.home import Kind, Room, Sensor
from streamhmm.recognition import Model, load_model, replay, save_model
from streamhmm.recognition.clock import local_hours
from streamhmm.recognition.model import SIGNATURE
from streamhmm.recognition.packing import pack, unpack


def test_a_saved_model_is_private_and_gives_the_same_episodes(model, week, tmp_path):
    save_model(model, path := tmp_path / "model")
    assert [(each, each.stat().st_mode & 0o777) for each in tmp_path.iterdir()] == [(path, 0o600)]
    assert list(replay(load_model(path), week.home, week.readings)) == list(
        replay(model, week.home, week.readings)
    )


def test_other_files_are_refused(trained):
    data = trained.to_bytes()
    facts, arrays = unpack(data.removeprefix(SIGNATURE))
    for spoilt, message in (
        (b"time,sensor,state", "not a streamhmm model"),
        (data[:-5], "damaged"),
        (data[:999] + bytes([data[999] ^ 1]) + data[1000:], "damaged"),
        (SIGNATURE + pack(facts | {"version": 99}, arrays), "newer"),
        (SIGNATURE + pack(facts | {"sensors": {}}, arrays), "do not match"),
    ):
        with pytest.raises(UserError, match=message):
            Model.from_bytes(spoilt)


def test_renaming_and_adding_sensors_keeps_what_was_learned(trained, week):
    sensors = {"spare": Sensor(Kind.CUPBOARD, Room.KITCHEN), **week.home.sensors}
    sensors["mat"] = replace(sensors.pop("bed"), formerly=("bed",))
    readings = [r._replace(sensor="mat") if r.sensor == "bed" else r for r in week.readings]
    after = [e[:3] for e in replay(trained, replace(week.home, sensors=sensors), readings)]
    assert after == [e[:3] for e in replay(trained, week.home, week.readings)]


def test_hours_follow_the_wall_clock_through_daylight_saving():
    zone = ZoneInfo("Europe/Madrid")
    steps = int(datetime(2026, 1, 1, tzinfo=zone).timestamp() // 60) + np.arange(0, 525_600, 173)
    moments = [datetime.fromtimestamp(step * 60, zone) for step in steps.tolist()]
    assert local_hours(steps, zone).tolist() == pytest.approx([m.hour + m.minute / 60 for m in moments])
