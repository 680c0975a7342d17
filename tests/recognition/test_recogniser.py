from bisect import bisect_right
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from streamhmm.errors import UserError
from streamhmm.home import DAY, HOUR, MINUTE, UNKNOWN, BuiltIn, Kind, Reading, Sensor, State
from streamhmm.recognition import Recogniser, day_one_model, replay, replay_beliefs, replay_live
from streamhmm.recognition.adapting import adapt

ON, OFF, DOWN = State


def hostile(week, seed):
    """Ties, bursts, steps' edges, strangers, outages that blink and silences of days."""
    chance, time, readings = Random(seed), week.start, []
    names = list(week.home.sensors)
    for _ in range(250):
        time += chance.choices(
            [0, 0.001, 0.003, 7, 60 - time % 60, 400, 3 * DAY], [9, 9, 9, 40, 20, 12, 0.5]
        )[0]
        if chance.random() < 0.06:
            readings += [Reading(time, name, DOWN) for name in names]
        else:
            readings.append(Reading(time, chance.choice([*names, "stranger"]), chance.choice([ON, OFF])))
    return readings


def shown_at(recogniser, readings, now=None):
    recogniser.observe(readings, now)
    return recogniser.belief()


@pytest.mark.parametrize("seed", range(4))
def test_episodes_depend_on_the_readings_alone(model, week, seed):
    readings, chance = hostile(week, seed), Random(seed)
    whole = Recogniser(model, week.home)
    expected, belief = whole.observe(readings), whole.belief()
    recogniser, found = Recogniser(model, week.home), []
    for reading, following in pairwise([*readings, readings[-1]]):
        found += recogniser.observe([reading], chance.uniform(reading.time, following.time))
        recogniser.belief()
        if chance.random() < 0.1:
            recogniser = Recogniser(model, week.home, recogniser.checkpoint())
    assert recogniser.belief() == belief
    found += recogniser.finish()
    assert found == expected + whole.finish()
    assert found[1::2] == list(replay(model, week.home, readings))
    assert [(e.id, e.end) for e in found[::2]] == [(e.id, None) for e in found[1::2]]


@pytest.mark.parametrize("play", [replay, replay_live])
@pytest.mark.parametrize("seed", range(12))
def test_episodes_tile_the_time(model, week, play, seed):
    readings = hostile(week, seed)
    episodes = list(play(model, week.home, readings))
    assert episodes[0].start == readings[0].time
    assert episodes[-1].end == pytest.approx(readings[-1].time, rel=0, abs=0.005)
    assert all(a.end == b.start and a.activity != b.activity for a, b in pairwise(episodes))
    assert all(round(e.start * 1000) < round(e.end * 1000) for e in episodes)


def test_an_episode_is_announced_within_a_quarter_of_an_hour(model, week):
    recogniser, delays, taken = Recogniser(model, week.home), [], 0
    for now in range(int(week.readings[0].time // 60 + 1) * 60, int(week.start + DAY), 60):
        due = bisect_right(week.readings, now, key=lambda reading: reading.time)
        delays += [now - e.start for e in recogniser.observe(week.readings[taken:due], now) if e.end is None]
        taken = due
    assert len(delays) > 20
    assert max(delays) <= 15 * MINUTE


def test_live_replay_is_what_the_recogniser_believed(model, week):
    readings = week.readings[:400]
    live, recogniser = list(replay_live(model, week.home, readings)), Recogniser(model, week.home)
    for reading, following in pairwise(readings[:-1]):
        belief = shown_at(recogniser, [reading])
        if following.time > reading.time:
            assert next(e.activity for e in live if e.end > reading.time) == belief.activity
    beliefs = replay_beliefs(model, week.home, readings)
    past = [reading for reading in readings if reading.time < beliefs.times[-1]]
    last = shown_at(Recogniser(model, week.home), past, beliefs.times[-1])
    assert list(last.posterior.values()) == pytest.approx(beliefs.posteriors[-1].tolist())


def outing(week):
    left = week.start + 10 * HOUR + 7
    before = [Reading(left - 600, "hall_motion", ON), Reading(left - 595, "hall_motion", OFF)]
    return left, [*before, Reading(left, "front_door", ON), Reading(left + 6, "front_door", OFF)]


def test_away_runs_from_door_to_door_and_clears_at_once(model, week):
    left, readings = outing(week)
    recogniser, back = Recogniser(model, week.home), left + 2 * HOUR + 11
    belief = shown_at(recogniser, readings, back)
    assert belief.activity == "away"
    assert belief.reasons == ("front_door opened or closed 2 h ago", "no sign of movement for 2 h")
    readings.append(Reading(back, "front_door", ON))
    assert shown_at(recogniser, readings[-1:]).posterior["away"] < 0.1
    readings += [Reading(back + 5, "front_door", OFF), Reading(back + 70, "fridge", ON)]
    (away,) = [e for e in replay(model, week.home, readings) if e.activity == "away"]
    assert (away.start, away.end, away.reasons) == (left, back, ("front_door opened or closed",))
    assert 0.7 < away.confidence <= 1


def test_an_outage_is_one_unknown_episode_and_a_short_one_keeps_the_belief(model, week):
    left, readings = outing(week)
    down, up = left + HOUR, left + HOUR + 20
    readings += [Reading(down, name, DOWN) for name in week.home.sensors]
    recogniser = Recogniser(model, week.home)
    assert shown_at(recogniser, readings)[1:4] == (UNKNOWN, 0, {})
    back = [Reading(up, name, OFF) for name in week.home.sensors]
    assert shown_at(recogniser, back, up + 1).activity == "away"
    unknown = [
        e[:2]
        for e in replay(model, week.home, [*readings, *back, back[0]._replace(time=up + 99)])
        if e.activity == UNKNOWN
    ]
    assert unknown == [(down, up)]


def test_years_of_silence_are_skipped(model, week):
    left, readings = outing(week)
    readings.append(Reading(left + 9000 * DAY, "front_door", ON))
    assert len(replay_beliefs(model, week.home, readings).times) < 3 * DAY / MINUTE
    assert max(replay(model, week.home, readings), key=lambda e: e.end - e.start).activity == "away"


def test_a_new_model_and_home_keep_the_open_episode(trained, week):
    left, readings = outing(week)
    old = Recogniser(day_one_model(week.home), week.home)
    opened = old.observe(readings, left + HOUR)[-1]
    sensors = dict(week.home.sensors, kettle=Sensor(Kind.APPLIANCE))
    sensors["door"] = replace(sensors.pop("front_door"), formerly=("front_door",))
    del sensors["sofa"]
    new = Recogniser(trained, replace(week.home, sensors=sensors), old.checkpoint())
    assert new.belief().activity == "away"
    ended = new.observe(
        [Reading(left + 2 * HOUR, "door", ON), Reading(left + 2 * HOUR + 90, "fridge", ON)], left + 3 * HOUR
    )[0]
    assert ended[:3] == (opened.start, left + 2 * HOUR, "away")


def test_a_belief_passes_to_the_name_with_the_same_meaning(week):
    left, readings = outing(week)
    first = day_one_model(week.home)
    old = Recogniser(first, week.home)
    old.observe(readings, left + HOUR)
    renamed = adapt(
        first, week.home, {"out" if m is BuiltIn.AWAY else n: m for n, m in first.meanings.items()}
    )
    assert Recogniser(renamed, week.home, old.checkpoint()).belief().activity == "out"


def test_a_damaged_checkpoint_is_refused(model, week):
    with pytest.raises(UserError, match="checkpoint is damaged"):
        Recogniser(model, week.home, Recogniser(model, week.home).checkpoint()[:-9])


def test_a_home_with_no_sensors_is_unknown(week):
    home = replace(week.home, sensors={})
    assert [e.activity for e in replay(day_one_model(home), home, week.readings[:9])] == [UNKNOWN]
