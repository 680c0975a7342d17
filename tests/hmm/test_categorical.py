"""Worked examples and edge cases whose answers are known."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from streamhmm.hmm import CategoricalHMM, ImpossibleError, OnlineFilter, Sequences, WindowedViterbi

IDENTITY = np.eye(2)
WEATHER = CategoricalHMM([0.6, 0.4], [[0.8, 0.2], [0.4, 0.6]], [[0.4, 0.1, 0.2, 0.3], [0.3, 0.45, 0.2, 0.05]])
BOXES = CategoricalHMM(
    [0.2, 0.4, 0.4], [[0.5, 0.2, 0.3], [0.3, 0.5, 0.2], [0.2, 0.3, 0.5]], [[0.5, 0.5], [0.4, 0.6], [0.7, 0.3]]
)


def sticky(start=(0.5, 0.5), transitions=((0.9, 0.1), (0.1, 0.9)), emissions=((0.8, 0.2), (0.2, 0.8))):
    return CategoricalHMM(start, transitions, emissions)


class StepByStep:
    """A model's methods by way of the online classes, restored before each step."""

    def __init__(self, model):
        self.model = model

    def _feed(self, kind, symbols, labels):
        online, results = kind(self.model.dynamics), []
        for at in range(len(symbols)):
            online = kind(self.model.dynamics, saved=online.save())
            results.extend(
                online.advance(self.model.steps(symbols[at : at + 1], labels and labels[at : at + 1]))
            )
        return online, results

    def filter(self, symbols, labels=None):
        return np.array(self._feed(OnlineFilter, symbols, labels)[1])

    def log_likelihood(self, symbols, labels=None):
        return self._feed(OnlineFilter, symbols, labels)[0].log_likelihood

    def viterbi(self, symbols, labels=None):
        window, settled = self._feed(WindowedViterbi, symbols, labels)
        return np.array([*settled, *window.finish()]), None


@pytest.fixture(params=[lambda model: model, StepByStep], ids=["batch", "online"])
def via(request):
    return request.param


def test_weather_tables():
    ahead, behind = WEATHER.forward([0, 1, 2, 3]), WEATHER.backward([0, 1, 2, 3])
    assert_allclose(
        np.exp(ahead.log_weights[[0, 1, 3]]), [[0.24, 0.12], [0.024, 0.054], [0.0028512, 0.0003048]]
    )
    assert_allclose(np.exp(behind.log_weights[[0, 2, 3]]), [[0.0071, 0.0121], [0.25, 0.15], [1, 1]])
    assert_allclose(np.exp([ahead.log_likelihood, behind.log_likelihood]), 0.003156)


@pytest.mark.parametrize(
    ("model", "symbols", "likelihood", "path", "path_probability"),
    [(WEATHER, [0, 1, 2, 3], 0.003156, [0] * 4, 0.00073728), (BOXES, [0, 1, 0], 0.130218, [2] * 3, 0.0147)],
)
def test_worked_examples(via, model, symbols, likelihood, path, path_probability):
    assert np.exp(via(model).log_likelihood(symbols)) == pytest.approx(likelihood)
    assert_array_equal(via(model).viterbi(symbols)[0], path)
    assert np.exp(model.viterbi(symbols).log_probability) == pytest.approx(path_probability)


def test_only_smoothing_looks_ahead(via):
    assert via(sticky()).filter([0, 1, 1])[0, 0] == pytest.approx(0.8)
    assert sticky().smooth([0, 1, 1])[0, 0] == pytest.approx(0.440748, abs=1e-6)


@pytest.mark.parametrize(
    "symbols", [[0, None], (0, None), np.array([0, None]), np.ma.array([0, -99], mask=[False, True])]
)
def test_a_missing_symbol_only_moves_time(via, symbols):
    assert_allclose(via(sticky()).filter(symbols)[-1], [0.74, 0.26])
    assert np.exp(via(sticky()).log_likelihood(symbols)) == pytest.approx(0.5)


def test_a_label_fixes_its_step(via):
    assert_allclose(sticky().smooth([0, 0], labels=[None, 1]), [[4 / 13, 9 / 13], [0, 1]])
    assert_allclose(via(sticky()).filter([0, 0], labels=[None, 1]), [[0.8, 0.2], [0, 1]])
    assert_array_equal(via(sticky()).viterbi([0, 0], labels=[None, 1])[0], [1, 1])


def test_sequences_are_not_joined():
    sequences = Sequences([[0], [0, 1]])
    assert np.exp(sticky().log_likelihood(sequences)) == pytest.approx(0.089)
    assert np.exp(sticky().fit([[0], [0, 1]]).history[0]) == pytest.approx(0.089)
    assert np.exp(sticky().log_likelihood([0, 0, 1])) == pytest.approx(0.0962)
    assert_allclose(sequences.split(sticky().smooth(sequences))[1], sticky().smooth([0, 1]))


@pytest.mark.parametrize(
    ("symbols", "labels", "message"),
    [
        ([2], None, "symbol 2 at position 0"),
        ([0, -1], None, "symbol -1 at position 1"),
        ([None, -1], None, "symbol -1 at position 1"),
        ([None, 2], None, "symbol 2 at position 1"),
        (np.array([0, 2**31 - 1]), None, "at position 1"),
        (np.array([0, 2**63 + 1], dtype=np.uint64), None, "9223372036854775809"),
        ([0, 10**30], None, "integers"),
        ([0, 0.5], None, "integers"),
        ("01", None, "integers"),
        ([[0], [1]], None, "integers"),
        ([0, 1], [None, 2], "label 2 at position 1"),
        ([0, 1], [-1, 0], "label -1 at position 0"),
        ([0, 1], [0], "2 symbols but 1 labels"),
    ],
)
def test_bad_symbols_and_labels_are_named(symbols, labels, message):
    with pytest.raises(ValueError, match=message):
        sticky().log_likelihood(symbols, labels)


def test_zeros_give_no_nan(via):
    model = sticky(start=[1, 0], transitions=IDENTITY)
    assert_array_equal([via(model).filter([0, 1]), model.smooth([0, 1])], [[[1, 0], [1, 0]]] * 2)
    assert np.exp(via(model).log_likelihood([0, 1])) == pytest.approx(0.16)


def test_an_impossible_sequence():
    model = sticky([1, 0], IDENTITY, IDENTITY)
    assert model.log_likelihood([0, 1]) == model.backward([0, 1]).log_likelihood == -np.inf
    for attempt in (
        lambda: model.viterbi([0, 1]),
        lambda: model.fit([[0, 1]]),
        lambda: OnlineFilter(model.dynamics).advance(model.steps([0, 1])),
        lambda: WindowedViterbi(model.dynamics).advance(model.steps([0, 1])),
    ):
        with pytest.raises(ImpossibleError, match="step 1"):
            attempt()


def test_a_state_comes_back_from_below_the_smallest_double(via):
    model, symbols = sticky(transitions=IDENTITY), [0] * 600 + [1] * 1200
    assert via(model).log_likelihood(symbols) == pytest.approx(-1234.128, abs=1e-3)
    assert_allclose(via(model).filter(symbols)[-1], [0, 1], atol=1e-12)
    assert_array_equal(via(model).viterbi(symbols)[0], 1)
    assert_allclose(model.smooth(symbols)[:, 1], 1)
    assert_allclose(model.fit([symbols], max_iterations=1).model.emissions[1], [1 / 3, 2 / 3])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"start": [0.3, 0.4]}, "start sums to 0.7"),
        ({"transitions": [[1, 0], [0.5, 0.6]]}, "row 1 of transitions sums to 1.1"),
        ({"emissions": [[1, 1], [0, 1]]}, "row 0 of emissions sums to 2"),
        ({"emissions": [[1.5, -0.5], [0, 1]]}, r"emissions\[0, 1\] is -0.5"),
        ({"emissions": [[1]]}, "emissions has 1 rows"),
        ({"transitions": [[1]]}, "transitions has shape"),
    ],
)
def test_bad_parameters_are_named(change, message):
    with pytest.raises(ValueError, match=message):
        sticky(**change)


def test_a_model_does_not_share_its_arrays():
    transitions = np.eye(2)
    model = sticky(transitions=transitions)
    transitions[0] = 0.5
    assert_array_equal(model.transitions, IDENTITY)
    assert not model.transitions.flags.writeable


def test_samples_are_seeded_and_follow_the_model():
    model = sticky([0, 1], [[0.7, 0.3], [1, 0]], [[0.25, 0, 0.75], [0, 1, 0]])
    states, symbols = model.sample(20_000, seed=0)
    assert_array_equal(model.sample(20_000, seed=0), [states, symbols])
    counted = model.randomised(0).fit(Sequences([symbols], [states]), max_iterations=1).model
    for found, true in zip(counted.parameters, model.parameters, strict=True):
        assert_allclose(found, true, atol=0.02)


@pytest.mark.parametrize("transitions", [np.full((2, 2), 0.5), IDENTITY], ids=["scaled", "logarithmic"])
def test_likelihood_needs_constant_memory(transitions):
    model, symbols = sticky(transitions=transitions), np.zeros(200_000, dtype=np.intp)
    tracemalloc.start()
    model.log_likelihood(symbols)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000
