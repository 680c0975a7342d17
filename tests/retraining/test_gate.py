from dataclasses import replace

import pytest

from streamhmm.home import Episode
from streamhmm.recognition import day_one_model
from streamhmm.retraining.gate import Gate, Marks, has_strayed
from streamhmm.retraining.implied import Implied
from streamhmm.retraining.material import Material
from streamhmm.simulation import COUPLE_WITH_PHONES, FLAT, THREE_SENSORS, Fault, Flaw, simulate
from streamhmm.storage.labels import Labels

DAYS = simulate(FLAT, 4)
OLD = Marks(labels=0.7, kinds=0.8, log_likelihood=-0.5)
START = OLD._replace(log_likelihood=-1)


def agreement(simulation, labels=(), **swaps):
    implied = Implied(simulation.home, [(simulation.start, simulation.end)], simulation.readings, labels)
    episodes = [Episode(start, end, swaps.get(name, name)) for start, end, name in simulation.labels]
    return implied.agreement(implied.claims(episodes, day_one_model(DAYS.home).meanings))


@pytest.mark.parametrize("household", [FLAT, THREE_SENSORS, COUPLE_WITH_PHONES])
def test_the_truth_agrees_with_the_kinds_better_than_a_drifted_answer(household):
    days = simulate(household, 7)
    assert agreement(days) > 0.8
    assert agreement(days, idle="cooking", relaxing="cooking") < agreement(days) - 0.05
    assert agreement(days, away="sleeping") < agreement(days) - 0.05


@pytest.mark.parametrize("flaw", Flaw)
def test_a_faulty_sensor_does_not_turn_the_rules_against_the_truth(flaw):
    assert agreement(simulate(FLAT, 4, faults=[Fault("fridge", flaw)])) > 0.85


def test_the_kinds_have_no_say_where_there_are_labels():
    nights = [label._replace(activity="resting") for label in DAYS.labels if label.activity == "sleeping"]
    assert agreement(DAYS, nights, sleeping="resting") > agreement(DAYS, sleeping="resting") + 0.1


@pytest.fixture
def gate(database, live):
    live(DAYS)
    for label in DAYS.labels[:30]:
        Labels(database).add(label)
    material = Material(database, DAYS.home, DAYS.end)
    return Gate(material, material.days)


def test_names_that_have_changed_places_are_caught_though_the_likelihood_is_the_same(gate):
    sound = day_one_model(DAYS.home)
    swaps = {"sleeping": "away", "away": "sleeping"}
    swapped = replace(sound, activities=tuple(swaps.get(name, name) for name in sound.activities))
    new, old = gate.marks(swapped), gate.marks(sound)
    assert new.kinds < old.kinds - 0.1
    assert not gate.judge(new._replace(log_likelihood=0), old, old, must_gain=False).passed


@pytest.mark.parametrize(
    ("new", "passed", "words"),
    [
        (Marks(0.7, 0.8, -0.4), True, "foresaw the sensors better"),
        (Marks(0.6, 0.9, -0.1), False, "less with your labels (60% against 70%)"),
        (Marks(0.7, 0.7, -0.1), False, "less with what the sensors imply"),
        (Marks(0.8, 0.7, -0.6), True, "better with your labels"),
        (Marks(0.7, 0.9, -0.6), True, "better with what the sensors imply"),
        (OLD, False, "not clearly better"),
    ],
)
def test_verdicts(gate, new, passed, words):
    verdict = gate.judge(new, OLD, START, must_gain=True)
    assert verdict.passed == passed
    assert words in verdict.reason


def test_likelihood_alone_does_not_displace_the_starting_model(gate):
    assert not gate.judge(OLD, START, START, must_gain=True).passed
    assert gate.judge(OLD, START, START, must_gain=False).passed


@pytest.mark.parametrize(("days", "passed"), [(3, False), (4, True)])
def test_a_small_gain_displaces_the_starting_model_once_enough_days_show_it(database, live, days, passed):
    live(DAYS)
    material = Material(database, DAYS.home, DAYS.end)
    new = Marks(START.labels, START.kinds + 0.02, START.log_likelihood + 0.1)
    assert Gate(material, material.days[-days:]).judge(new, START, START, must_gain=True).passed == passed


def test_an_activity_that_no_rule_vouches_for_may_not_vanish(gate):
    old = OLD._replace(unwitnessed={"showering": 30, "grooming": 3})
    new = Marks(0.7, 0.9, -0.1, {"showering": 2, "grooming": 0})
    assert gate.judge(new, old, START, must_gain=True) == (False, "all but stopped recognising showering")
    assert has_strayed(new, old)
    assert not has_strayed(old, old)


def test_small_losses_cannot_add_up(gate):
    current = OLD
    for _ in range(20):
        candidate = Marks(current.labels, current.kinds - 0.004, current.log_likelihood + 0.01)
        if gate.judge(candidate, current, START, must_gain=True).passed:
            current = candidate
    assert OLD.kinds - 0.0101 < current.kinds < OLD.kinds
