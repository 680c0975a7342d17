from dataclasses import replace
from datetime import date
from itertools import islice, pairwise
from zoneinfo import ZoneInfo

import pytest

from streamhmm.home import DAY, HOUR, BuiltIn, State
from streamhmm.simulation import (
    BUSY,
    COUPLE,
    COUPLE_WITH_PHONES,
    FLAT,
    MANSION,
    THREE_SENSORS,
    WORKER,
    Fault,
    Flaw,
    Shift,
    simulate,
)


def hours_of(activity, simulation, day):
    start, end = simulation.midnight(day), simulation.midnight(day + 1)
    spans = [(max(a, start), min(b, end)) for a, b, name in simulation.labels if name == activity]
    return sum(b - a for a, b in spans if b > a) / HOUR


def assert_orderly(simulation):
    assert all(a.time <= b.time for a, b in pairwise(simulation.readings))
    assert simulation.start <= simulation.readings[0].time <= simulation.readings[-1].time < simulation.end
    levels = dict.fromkeys(simulation.home.sensors, State.OFF)
    for _, sensor, state in simulation.readings:
        assert levels[sensor] != state
        levels[sensor] = state


@pytest.mark.parametrize(
    "household", [THREE_SENSORS, FLAT, WORKER, COUPLE, COUPLE_WITH_PHONES, BUSY, MANSION]
)
def test_readings_are_changes_in_order_and_labels_have_no_gaps(household):
    madrid = replace(household, zone=ZoneInfo("Europe/Madrid"))
    simulation = simulate(madrid, 10, start=date(2025, 3, 25))  # the clocks go forward
    assert_orderly(simulation)
    labels = simulation.labels
    assert (labels[0].start, labels[-1].end) == (simulation.start, simulation.end)
    assert all(a.start < a.end == b.start and a.activity != b.activity for a, b in pairwise(labels))
    assert {label.activity for label in labels} == set(BuiltIn)


def test_the_seed_alone_decides_and_ten_years_start_at_once():
    week = simulate(FLAT, 7, seed=1).readings
    assert list(islice(simulate(FLAT, 3653, seed=1).stream(), len(week))) == week
    assert simulate(FLAT, 7, seed=2).readings != week


def test_the_large_homes_have_their_stated_size():
    assert (len(BUSY.sensors), len(MANSION.sensors)) == (20, 200)
    assert len(simulate(BUSY, 28).readings) / 28 == pytest.approx(2500, rel=0.1)


def test_a_worker_is_out_on_weekdays_until_retiring():
    simulation = simulate(WORKER, 14, shift=Shift(day=7, hours=0, retires=True))
    assert [hours_of("away", simulation, day) > 7.5 for day in range(14)] == [True] * 5 + [False] * 9


def test_a_shift_moves_the_night():
    def rising_hours(simulation):
        nights = [b for a, b, name in simulation.labels if name == "sleeping"]
        return [
            max(b % DAY for b in nights if 0 < b - simulation.midnight(day) < 12 * HOUR) for day in (2, 9)
        ]

    usual, shifted = simulate(FLAT, 10), simulate(FLAT, 10, shift=Shift(day=5, hours=3))
    moved = [b - a for a, b in zip(rising_hours(usual), rising_hours(shifted), strict=True)]
    assert moved == pytest.approx([0, 3 * HOUR], abs=1)


def test_a_couple_is_away_only_when_both_phones_are_and_the_cat_stays_in():
    simulation = simulate(COUPLE_WITH_PHONES, 7)
    away = [
        label for label in simulation.labels if label.activity == "away" and label.end - label.start > 600
    ]
    during = {r.sensor for r in simulation.readings for a, b, _ in away if a + 200 < r.time < b - 60}
    assert during
    assert all(simulation.home.sensors[sensor].pets for sensor in during)
    for start, _, _ in away:
        levels = {r.sensor: r.state for r in simulation.readings if r.time < start + 200}
        assert levels["phone_1"] == levels["phone_2"] == State.OFF


@pytest.mark.parametrize("flaw", Flaw)
def test_a_fault_spoils_one_sensor_from_its_day_on(flaw):
    sound, faulty = simulate(FLAT, 3), simulate(FLAT, 3, faults=[Fault("fridge", flaw, day=1)])
    assert_orderly(faulty)

    def split(simulation):
        spoiled = [r for r in simulation.readings if r.sensor == "fridge" and r.time >= sound.midnight(1)]
        return [r.state for r in spoiled], sorted(set(simulation.readings) - set(spoiled))

    (true, rest), (shown, faulty_rest) = split(sound), split(faulty)
    assert faulty_rest == rest
    if flaw is Flaw.CHATTERS:
        assert len(shown) > 2000
    else:
        expected = {"stuck": ["on"], "dead": [], "offline": ["unavailable"], "backwards": [*true, "on"]}
        assert shown == expected[flaw]
