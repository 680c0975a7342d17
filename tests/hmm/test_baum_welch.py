import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from streamhmm.hmm import CategoricalHMM, Pseudocounts, Sequences

TRUTH = CategoricalHMM([0.5, 0.5], [[0.9, 0.1], [0.2, 0.8]], [[0.7, 0.2, 0.1], [0.1, 0.2, 0.7]])
GUESS = CategoricalHMM([0.5, 0.5], [[0.6, 0.4], [0.4, 0.6]], [[0.4, 0.3, 0.3], [0.3, 0.3, 0.4]])
DATA = [TRUTH.sample(500, seed).symbols for seed in range(20)]


def test_the_fit_nears_the_truth_and_leaves_the_guess_alone():
    fit = GUESS.fit(DATA, max_iterations=500)
    assert fit.converged
    assert_allclose(fit.model.transitions, TRUTH.transitions, atol=0.03)
    assert_allclose(fit.model.emissions, TRUTH.emissions, atol=0.03)
    assert fit.history[0] == pytest.approx(GUESS.log_likelihood(Sequences(DATA)))


@pytest.mark.parametrize("pseudocounts", [0, 50, Pseudocounts(emissions=[900, 0, 5])])
def test_the_objective_never_falls_with_gaps_labels_and_priors(pseudocounts):
    samples = [TRUTH.sample(100, seed) for seed in range(3)]
    symbols = [np.ma.array(sample.symbols, mask=np.arange(100) % 7 == 0) for sample in samples]
    labels = [None, *(np.ma.array(sample.states, mask=np.arange(100) % 5 > 0) for sample in samples[1:])]
    history = GUESS.fit(Sequences(symbols, labels), max_iterations=40, pseudocounts=pseudocounts).history
    assert np.diff(history).min() > -1e-9
    assert history[-1] > history[0] + 1


@pytest.mark.parametrize("labels", [None, [[0] * 4]])
def test_pseudocounts_are_added_and_gaps_are_not_counted(labels):
    model = CategoricalHMM.uniform(1, 3)
    for sequences in ([[0, 0, 1]], Sequences([[0, None, 0, 1]], labels)):
        assert_allclose(model.fit(sequences, pseudocounts=1).model.emissions, [[1 / 2, 1 / 3, 1 / 6]])


def test_a_state_that_is_never_left_keeps_its_row():
    model = CategoricalHMM([0.5, 0.5], [[0.9, 0.1], [0.1, 0.9]], np.eye(2))
    assert_allclose(model.fit([[0, 0, 1]]).model.transitions, [[0.5, 0.5], [0.1, 0.9]])


def test_zeros_stay_zero_under_a_prior():
    model = CategoricalHMM([1, 0], [[0.5, 0.5], [0, 1]], [[0.5, 0.25, 0.25], [0.5, 0, 0.5]])
    fitted = model.fit(DATA[:2], pseudocounts=1).model
    assert fitted.start[1] == fitted.transitions[1, 0] == fitted.emissions[1, 1] == 0


@pytest.mark.parametrize("frozen", ["start", "transitions", "emissions"])
def test_only_a_frozen_parameter_is_unchanged(frozen):
    fitted = GUESS.fit(DATA, frozen=[frozen], max_iterations=3, pseudocounts=1).model
    for name in ("start", "transitions", "emissions"):
        assert np.array_equal(getattr(fitted, name), getattr(GUESS, name)) == (name == frozen)


@pytest.mark.parametrize("iterations", [0, 1, 3])
def test_running_out_of_iterations_is_not_convergence(iterations):
    fit = GUESS.fit(DATA, max_iterations=iterations)
    assert (len(fit.history), fit.converged) == (iterations, False)


def test_no_data_changes_nothing():
    assert_array_equal(GUESS.fit([]).model.emissions, GUESS.emissions)


def test_threads_give_the_same_fit_and_the_same_errors():
    alone, shared = (GUESS.fit(DATA, max_iterations=5, threads=threads) for threads in (1, 3))
    assert_allclose(shared.history, alone.history, rtol=1e-12)
    assert_allclose(shared.model.emissions, alone.model.emissions, rtol=1e-10)
    with pytest.raises(ValueError, match="symbol 3 at position 1 of sequence 2"):
        GUESS.fit([[0], [1], [2, 3]], threads=2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"sequences": [0, 1]}, "a list of sequences"),
        ({"frozen": ["emission"]}, "frozen must be"),
        ({"frozen": "start"}, "frozen must be"),
        ({"pseudocounts": -1}, "pseudocounts of start"),
        ({"pseudocounts": Pseudocounts(emissions=[1, 1])}, "do not fit its shape"),
        ({"tolerance": np.nan}, "must be 0 or more"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        GUESS.fit(**{"sequences": DATA, **arguments})
