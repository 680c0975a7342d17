import pytest

from streamhmm.evaluation.calibration import Band, bands, expected_error
from streamhmm.evaluation.scores import score
from streamhmm.home import UNKNOWN, Episode, Label


def test_a_worked_example():
    labels = [Label(0, 80, "sleeping"), Label(80, 100, "cooking")]
    scores = score(labels, [Episode(0, 60, "sleeping"), Episode(60, None, "cooking")])
    assert scores.seconds == {
        ("sleeping", "sleeping"): 60,
        ("sleeping", "cooking"): 20,
        ("cooking", "cooking"): 20,
    }
    assert (scores.recall("sleeping"), scores.precision("sleeping")) == (0.75, 1)
    assert (scores.recall("cooking"), scores.precision("cooking")) == (1, 0.5)
    assert scores.accuracy == 0.8
    assert scores.mean_f1 == pytest.approx((6 / 7 + 2 / 3) / 2)


def test_time_without_a_label_or_a_sensor_does_not_count():
    episodes = [Episode(0, 10, "away"), Episode(10, 15, "cooking"), Episode(15, 99, UNKNOWN)]
    assert score([Label(10, 20, "cooking")], episodes).seconds == {("cooking", "cooking"): 5}


def test_idle_takes_in_only_what_the_labels_have_no_name_for():
    labels = [Label(0, 20, "idle"), Label(20, 30, "sleeping")]
    scores = score(labels, [Episode(0, 5, "sleeping"), Episode(5, 30, "relaxing")])
    assert scores.seconds == {("idle", "sleeping"): 5, ("idle", "idle"): 15, ("sleeping", "relaxing"): 10}


def test_nothing_to_score_gives_zeros():
    scores = score([], [Episode(0, 5, "away")])
    assert (scores.accuracy, scores.mean_f1, scores.f1("away")) == (0, 0, 0)


def test_calibration_weighs_each_band_by_its_minutes():
    measured = bands([(1.0, True)] * 3 + [(1.0, False)] * 3 + [(0.5, True), (0.5, False)])
    assert measured == [Band(6, 1.0, 0.5), Band(2, 0.5, 0.5)]
    assert expected_error(measured) == 0.375
