from dataclasses import replace

import pytest

from streamhmm.errors import UserError
from streamhmm.evaluation.scores import score
from streamhmm.home import DAY, HOUR, UNKNOWN, BuiltIn, Label, Reading, State
from streamhmm.learning import blank_out, log_likelihood, train
from streamhmm.recognition import Model, day_one_model, replay
from streamhmm.simulation import FLAT, THREE_SENSORS, Shift, simulate

PAST, FUTURE, SHORT = (simulate(FLAT, days=days, seed=seed) for days, seed in ((7, 0), (7, 1), (2, 0)))
HOME = PAST.home


def f1(model):
    return score(FUTURE.labels, replay(model, HOME, FUTURE.readings)).mean_f1


def longest(activity):
    return max((e for e in SHORT.labels if e.activity == activity), key=lambda e: e.end - e.start)


@pytest.fixture(scope="module")
def taught():
    return train(PAST.readings, PAST.labels, HOME)


def test_history_helps_and_labels_help_more(taught):
    first, unlabelled = day_one_model(HOME), train(PAST.readings, [], HOME)
    assert f1(first) < f1(unlabelled) < f1(taught)
    assert log_likelihood(first, HOME, FUTURE.readings) < log_likelihood(unlabelled, HOME, FUTURE.readings)


def test_the_share_of_labelled_time_is_stored_and_inherited(taught):
    half = [label for label in PAST.labels if label.end < PAST.start + 3.5 * DAY]
    assert Model.from_bytes(train(PAST.readings, half, HOME).to_bytes()).labelled == pytest.approx(
        0.5, abs=0.05
    )
    assert train(SHORT.readings, [longest("cooking")], HOME, start=taught).labelled == taught.labelled > 0.99


def test_with_three_sensors_and_no_labels_outings_are_recognised_no_worse():
    past, future = (simulate(THREE_SENSORS, days=42, seed=seed) for seed in (0, 1))
    first, trained = (
        score(future.labels, replay(model, future.home, future.readings)).f1("away")
        for model in (day_one_model(past.home), train(past.readings, [], past.home))
    )
    assert trained > first - 0.01


def test_training_is_deterministic(taught):
    assert train(PAST.readings, PAST.labels, HOME).to_bytes() == taught.to_bytes()


@pytest.mark.parametrize("labels", [[], [longest("cooking")._replace(activity="baking")]])
def test_a_starting_model_keeps_its_names_and_accuracy(taught, labels):
    model = train(SHORT.readings, labels, HOME, start=taught)
    assert set(taught.activities) - set(model.activities) <= {"cooking"}
    assert score(FUTURE.labels, replay(model, HOME, FUTURE.readings)).accuracy > 0.9


@pytest.mark.parametrize(
    ("name", "meaning", "replaces"),
    [
        ("go_to_bed", "sleeping", True),
        ("schlafen", "sleeping", True),
        ("nap", "sleeping", False),
        ("LeaveHouse", "away", True),
        ("breakfast", "cooking", False),
    ],
)
def test_one_label_brings_its_name(name, meaning, replaces):
    label = longest(meaning)._replace(activity=name)
    model = train(SHORT.readings, [label], HOME)
    assert model.meanings[name] == meaning
    assert (meaning not in model.activities) == replaces
    assert name in {e.activity for e in replay(model, HOME, SHORT.readings)}


def test_a_nap_does_not_take_over_the_nights():
    nap = next(e for e in PAST.labels if e.activity == "relaxing" and e.end - e.start > 600)
    model = train(PAST.readings, [nap._replace(activity="nap")], HOME)
    assert score(PAST.labels, replay(model, HOME, PAST.readings)).recall("sleeping") > 0.95


def test_a_long_holiday_is_no_complete_diary():
    holiday = Label(SHORT.end, SHORT.end + 20 * DAY, "away")
    visits = [
        Reading(holiday.start + n * DAY / 2, "front_door", State.ON if n % 2 else State.OFF)
        for n in range(40)
    ]
    assert train([*SHORT.readings, *visits], [holiday], HOME).activities == day_one_model(HOME).activities


def test_a_row_with_a_wild_date_does_not_outweigh_the_history():
    wild = [Reading(PAST.end, sensor, State.UNAVAILABLE) for sensor in HOME.sensors]
    wild += [Reading(PAST.end + 3650 * DAY + later, "fridge", State.ON) for later in (0, 300)]
    plain, disturbed = (train([*PAST.readings, *more], [], HOME, half_life_days=21) for more in ([], wild))
    assert f1(disturbed) > f1(plain) - 0.02


def test_a_diary_of_nothing_but_idle_gives_nothing_but_idle():
    model = train(PAST.readings, [Label(PAST.start, PAST.end, "idle")], HOME)
    assert {episode.activity for episode in replay(model, HOME, SHORT.readings)} == {"idle"}


@pytest.mark.parametrize("name", ["out of bed", "Leave_bed", "work out", "take out trash"])
def test_a_name_that_only_mentions_bed_or_out_replaces_nothing(name):
    model = train(SHORT.readings, [longest("cooking")._replace(activity=name)], HOME)
    assert {"sleeping", "away"} <= set(model.activities)


def test_a_configured_meaning_wins():
    home = replace(HOME, meanings={"tv": BuiltIn.SLEEPING})
    assert (
        train(SHORT.readings, [longest("relaxing")._replace(activity="tv")], home).meanings["tv"]
        == "sleeping"
    )


def test_recent_days_count_for_more():
    world = simulate(FLAT, days=16, seed=0, shift=Shift(day=11, hours=4))
    last = [reading for reading in world.readings if reading.time >= world.midnight(13)]
    even, recent = (train(world.readings, [], HOME, half_life_days=days) for days in (None, 3))
    assert log_likelihood(recent, HOME, last) > log_likelihood(even, HOME, last)


@pytest.mark.parametrize("count", [0, 1, 2, 30])
def test_next_to_no_data_leaves_a_sane_model(count):
    assert f1(train(PAST.readings[:count], [], HOME)) > f1(day_one_model(HOME)) - 0.03


def test_labels_from_another_time_are_reported(caplog):
    train(SHORT.readings, [Label(0, 60, "cooking")], HOME)
    assert "No label falls within" in caplog.text


def test_too_many_names_are_refused():
    with pytest.raises(UserError, match="a model can have 80"):
        train(SHORT.readings, [Label(n, n + 1, f"task {n}") for n in range(99)], HOME)


def test_blanked_time_is_unknown():
    start, end = SHORT.start + 9 * HOUR, SHORT.start + DAY
    readings = blank_out(SHORT.readings, [(start + HOUR, end), (start, start + 2 * HOUR)], HOME.sensors)
    assert [e[:2] for e in replay(day_one_model(HOME), HOME, readings) if e.activity == UNKNOWN] == [
        (start, end)
    ]
