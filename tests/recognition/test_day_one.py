from dataclasses import replace

import pytest

from streamhmm.evaluation.scores import score
from streamhmm.home import HOUR, Reading, State
from streamhmm.recognition import Recogniser, day_one_model, replay
from streamhmm.simulation import COUPLE, COUPLE_WITH_PHONES, FLAT, THREE_SENSORS, Fault, Flaw, simulate


def scores_of(household, *faults):
    world = simulate(household, days=10, seed=2, faults=faults)
    return score(world.labels, replay(day_one_model(world.home), world.home, world.readings))


def test_three_sensors_give_only_what_they_can_witness():
    scores = scores_of(THREE_SENSORS)
    assert set(scores.recognised) == {"sleeping", "away", "cooking", "idle"}
    assert scores.f1("sleeping") > 0.95
    assert scores.f1("away") > 0.7


@pytest.mark.parametrize("flaw", [Flaw.CHATTERS, Flaw.STUCK, Flaw.BACKWARDS])
@pytest.mark.parametrize("sensor", ["bed", "fridge", "sofa"])
def test_a_faulty_sensor_does_little_harm(sensor, flaw):
    assert scores_of(FLAT, Fault(sensor, flaw)).mean_f1 > scores_of(FLAT).mean_f1 - 0.12


def test_a_plain_morning_with_three_sensors():
    world = simulate(THREE_SENSORS, days=1, seed=0)
    recogniser, episodes = Recogniser(day_one_model(world.home), world.home), []

    def at(seconds, *row):
        time = world.start + 7 * HOUR + seconds
        episodes.extend(recogniser.observe([Reading(time, row[0], State(row[1]))] if row else [], time))
        belief = recogniser.belief()
        return belief.activity, belief.reasons[0]

    assert at(-8 * HOUR, "bed", "on") == ("sleeping", "bed is occupied")
    at(5, "bed", "off")
    assert at(120) == ("idle", "bed is empty")
    for opened in (905, 1025):
        assert at(opened, "fridge", "on") == ("cooking", "fridge opened or closed just now")
        at(opened + 15, "fridge", "off")
    at(4200, "front_door", "on")
    at(4210, "front_door", "off")
    assert at(10 * HOUR, "front_door", "on") == ("idle", "front_door opened or closed just now")
    at(11 * HOUR)
    begun = [episode.activity for episode in episodes if episode.end is None]
    assert begun == ["sleeping", "idle", "cooking", "idle", "away", "idle"]


def test_phones_settle_whether_a_couple_is_out():
    assert scores_of(COUPLE_WITH_PHONES).f1("away") > max(0.95, scores_of(COUPLE).f1("away"))


@pytest.mark.parametrize(("pets", "expected"), [(False, "sleeping"), (True, "away")])
def test_a_pet_is_no_proof_of_a_person(week, pets, expected):
    home = replace(
        week.home, sensors={**week.home.sensors, "bed": replace(week.home.sensors["bed"], pets=pets)}
    )
    left = week.start + 13 * HOUR
    rows = [
        (0, "front_door", "on"),
        (5, "front_door", "off"),
        (3600, "bed", "on"),
        (5400, "bed", "off"),
        (9000, "bed", "off"),
    ]
    readings = [Reading(left + time, sensor, State(state)) for time, sensor, state in rows]
    assert (
        next(e for e in replay(day_one_model(home), home, readings) if e.end > left + 4500).activity
        == expected
    )


def test_one_partner_leaving_is_not_away(week):
    rows = [
        (-2, "bed", "on"),
        (6.3, "fridge", "on"),
        (6.31, "fridge", "off"),
        (6.5, "front_door", "on"),
        (6.502, "front_door", "off"),
        (8, "bed", "off"),
    ]
    readings = [Reading(week.start + hour * HOUR, sensor, State(state)) for hour, sensor, state in rows]
    assert "away" not in {e.activity for e in replay(day_one_model(week.home), week.home, readings)}
