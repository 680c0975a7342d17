from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date

import pytest

from streamhmm.errors import UserError
from streamhmm.evaluation.scores import score
from streamhmm.home import Home, Kind, Label, Room, Sensor
from streamhmm.learning import train
from streamhmm.recognition import day_one_model, replay, save_model
from streamhmm.retraining import deciding, retrain
from streamhmm.retraining.gate import Gate, Verdict
from streamhmm.simulation import FLAT, simulate
from streamhmm.storage.database import open_database
from streamhmm.storage.labels import Labels
from streamhmm.storage.models import Models, Outcome, model_in_use
from streamhmm.storage.skips import Skip, Skips

LIFE = simulate(FLAT, 18)
NOW = 2e9  # years after the journal


@pytest.fixture(autouse=True)
def brief_training(monkeypatch):
    monkeypatch.setattr("streamhmm.learning.descent.UPDATES", 200)


@pytest.fixture
def config(configure):
    return configure(LIFE.home)


@pytest.fixture
def trained(config, database, live):
    live(LIFE, 0, 9)
    retrain(config, database, NOW, force=True)
    return model_in_use(database, config)[1]


@pytest.fixture
def shut_gate(monkeypatch):
    return lambda: monkeypatch.setattr(Gate, "judge", lambda *_, **__: Verdict(False, "failed"))


def f1(model, home=LIFE.home, readings=LIFE.readings):
    later = [label for label in LIFE.labels if label.start > LIFE.midnight(9)]
    return score(later, replay(model, home, readings)).mean_f1


def latest(activity, day):
    labels = [label for label in LIFE.labels if label.activity == activity]
    return [label for label in labels if label.end < LIFE.midnight(day)][-1]


@pytest.mark.parametrize("days", [0, 2])
def test_too_little_history_is_said_and_recorded(config, database, live, days):
    live(LIFE, 0, days)
    decision = retrain(config, database, NOW)
    assert decision[1:] == (
        Outcome.WAITED,
        f"Learning a routine takes 4 days with sensor events ({days} so far).",
        None,
    )
    assert Models(database).history() == [decision]


def test_a_home_without_sensors_is_refused(configure, database):
    with pytest.raises(UserError, match="nothing to learn"):
        retrain(configure(Home(LIFE.home.zone)), database, NOW)


def test_with_no_labels_the_following_days_are_recognised_no_worse(config, database, live):
    day_one = model_in_use(database, config)[1]
    live(LIFE, 0, 9)
    assert "Tried on the last 4 days" in retrain(config, database, NOW).reason
    assert f1(model_in_use(database, config)[1]) > f1(day_one) - 0.01


def test_the_same_evidence_gives_no_new_model(config, database, trained):
    decision = retrain(config, database, NOW)
    assert (decision.outcome, decision.model_id) == (Outcome.KEPT, 1)
    assert "not clearly better" in decision.reason


def test_neither_side_of_the_gate_has_seen_the_held_out_days(config, database, live, monkeypatch):
    seen_until, judged = {}, []
    real_marks, real_judge = Gate.marks, Gate.judge

    def watched_train(readings, *others, **options):
        readings = list(readings)
        model = train(readings, *others, **options)
        seen_until[model.to_bytes()] = readings[-1].time
        return model

    def watched_marks(gate, model):
        judged.append(seen_until.get(model.to_bytes(), 0))
        return real_marks(gate, model)

    def watched_judge(gate, *marks, **options):
        compared.append(judged[-3:])
        return real_judge(gate, *marks, **options)

    compared = []
    monkeypatch.setattr(deciding, "train", watched_train)
    monkeypatch.setattr(Gate, "marks", watched_marks)
    monkeypatch.setattr(Gate, "judge", watched_judge)
    for first, last in (0, 9), (9, 10):
        live(LIFE, first, last)
        retrain(config, database, NOW, force=True)
    assert compared == [[LIFE.midnight(5), 0, 0], [LIFE.midnight(6), LIFE.midnight(5), 0]]


@pytest.mark.parametrize(("days", "gate_is_shut"), [(1, False), (9, False), (9, True)])
def test_one_label_under_a_new_name_always_reaches_the_model(
    config, database, live, shut_gate, days, gate_is_shut
):
    live(LIFE, 0, days)
    if gate_is_shut:
        shut_gate()
    Labels(database).add(latest("relaxing", days)._replace(activity="knitting"))
    assert retrain(config, database, NOW).outcome is Outcome.ADOPTED
    assert "knitting" in model_in_use(database, config)[1].activities


def test_one_long_label_does_not_do_away_with_the_other_activities(config, database, live):
    live(LIFE, 0, 3)
    Labels(database).add(Label(LIFE.midnight(1), LIFE.midnight(3), "away"))
    retrain(config, database, NOW)
    assert model_in_use(database, config)[1].activities == day_one_model(LIFE.home).activities


def test_labels_given_one_by_one_count_once_each(config, database, live):
    live(LIFE, 0, 3)
    labels = [latest(name, 3) for name in ("cooking", "sleeping", "toileting")]
    for label in labels:
        Labels(database).add(label)
        retrain(config, database, NOW)
    one_by_one = model_in_use(database, config)[1]
    Labels(database).add(labels[0])
    retrain(config, database, NOW)
    assert model_in_use(database, config)[1].fingerprint == one_by_one.fingerprint


def test_right_labels_do_no_harm_when_the_gate_is_shut(config, database, trained, shut_gate):
    shut_gate()
    for label in [each for each in LIFE.labels if each.end < LIFE.midnight(9) and each.activity != "idle"][
        -10:
    ]:
        Labels(database).add(label)
    assert "labels alone" in retrain(config, database, NOW).reason
    assert f1(model_in_use(database, config)[1]) > f1(trained) - 0.03


def test_a_label_that_is_undone_is_unlearned_whatever_the_gate_says(config, database, live, shut_gate):
    live(LIFE, 0, 9)
    shut_gate()
    mistake = Labels(database).add(latest("relaxing", 9)._replace(activity="kntting"))
    retrain(config, database, NOW)
    assert "kntting" in model_in_use(database, config)[1].activities
    Labels(database).remove(mistake)
    retrain(config, database, NOW)
    assert "kntting" not in model_in_use(database, config)[1].activities


def test_a_full_diary_is_learned_under_its_own_names(config, database, live):
    live(LIFE, 0, 9)
    diary = [label._replace(activity=f"my {label.activity}") for label in LIFE.labels]
    with database.transaction():
        for label in diary:
            if label.end < LIFE.midnight(9):
                Labels(database).add(label)
    assert "agreed better with your labels" in retrain(config, database, NOW).reason
    later = [label for label in diary if label.start > LIFE.midnight(9)]
    assert score(later, replay(model_in_use(database, config)[1], LIFE.home, LIFE.readings)).mean_f1 > 0.75


def test_what_happens_on_skipped_dates_leaves_no_trace(config, database, live):
    Skips(database).add(Skip(date(2025, 1, 8), date(2025, 1, 8), "visitors"))
    live(LIFE, 0, 9)
    retrain(config, database, NOW, force=True)
    noon = LIFE.midnight(2) + 43200
    database.execute(
        "DELETE FROM journal WHERE sensor = 'hall_motion' AND time BETWEEN ? AND ?", (noon - 30000, noon)
    )
    Labels(database).add(Label(noon, noon + 3600, "party"))
    retrain(config, database, NOW, force=True)
    assert Models(database).load(1).to_bytes() == Models(database).load(2).to_bytes()


def test_a_roll_back_stands_for_a_week_of_new_history(config, database, live, trained):
    Models(database).roll_back()
    live(LIFE, 9, 14)
    decision = retrain(config, database, NOW)
    assert (decision.outcome, decision.model_id) == (Outcome.WAITED, None)
    assert "(5 so far)" in decision.reason
    live(LIFE, 14)
    assert retrain(config, database, NOW).outcome is not Outcome.WAITED


def test_a_new_label_or_force_ends_the_pause(config, database, trained):
    Models(database).reset()
    assert retrain(config, database, NOW, force=True).model_id == 2
    Models(database).reset()
    Labels(database).add(latest("cooking", 9))
    assert retrain(config, database, NOW).model_id == 3


def test_a_roll_back_during_retraining_wins(config, database, trained, monkeypatch):
    def interrupted(*arguments, **options):
        with open_database(config.state_dir) as other:
            Models(other).reset()
        return train(*arguments, **options)

    monkeypatch.setattr(deciding, "train", interrupted)
    assert retrain(config, database, NOW, force=True)[1::2] == (Outcome.KEPT, None)


def test_two_at_once_take_turns(config, database, live):
    def run(_):
        with open_database(config.state_dir) as own:
            return retrain(config, own, NOW).outcome

    live(LIFE, 0, 2)
    Labels(database).add(latest("cooking", 2))
    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(run, range(2))) == [Outcome.ADOPTED, Outcome.WAITED]


@pytest.mark.parametrize("gate_is_shut", [False, True])
def test_a_damaged_model_is_reported_kept_and_replaced(
    config, database, trained, caplog, shut_gate, gate_is_shut
):
    database.execute("UPDATE models SET content = substr(content, 1, 99)")
    if gate_is_shut:
        shut_gate()
    retrain(config, database, NOW)
    assert "stored model 1 cannot be used" in caplog.text
    assert model_in_use(database, config)[0] == 2
    assert list(Models(database).kept()) == [2, 1]


def test_changing_sensors_keeps_what_was_learned(configure, database, trained):
    sensors = {**FLAT.sensors, "kettle": Sensor(Kind.APPLIANCE, Room.KITCHEN)}
    sensors["cot"] = replace(sensors.pop("bed"), formerly=("bed",))
    del sensors["hall_motion"]
    config = configure(replace(LIFE.home, sensors=sensors))
    retrain(config, database, NOW, force=True)
    renamed = [r._replace(sensor=config.home.current_names.get(r.sensor, r.sensor)) for r in LIFE.readings]
    models = day_one_model(config.home), trained, model_in_use(database, config)[1]
    day_one, carried_over, retrained = (f1(model, config.home, renamed) for model in models)
    assert min(carried_over, retrained) > day_one
    assert retrained > carried_over - 0.03


def test_a_configured_model_keeps_its_names_even_once_its_file_is_gone(configure, database, live, tmp_path):
    other = simulate(FLAT, 7, seed=1)
    diary = [label._replace(activity=f"my {label.activity}") for label in other.labels]
    first = train(other.readings, diary, LIFE.home)
    save_model(first, tmp_path / "first.model")
    config = configure(LIFE.home, model=tmp_path / "first.model")
    live(LIFE, 0, 9)
    retrain(config, database, NOW, force=True)
    config.model.unlink()
    assert retrain(config, database, NOW, force=True).model_id == 2
    assert model_in_use(database, config)[1].activities == first.activities
