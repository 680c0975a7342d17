import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from streamhmm import hmm
from streamhmm.hmm import Dynamics, ImpossibleError, Steps

BATCH = [
    hmm.log_likelihood,
    hmm.forward,
    hmm.backward,
    hmm.filtered,
    hmm.smoothed,
    hmm.expectations,
    hmm.viterbi,
]


def spellings(problem):
    """The same steps as logarithms, as weights, and as rows of a shuffled table."""
    weights, order = np.exp(problem.log_evidence), np.arange(len(problem.matrices))[::-1]
    yield problem.steps()
    yield Steps(weights, matrices=problem.matrices)
    yield Steps(weights[order], rows=order, matrices=problem.matrices)
    yield Steps(problem.log_evidence[order], logs=True, rows=order, matrices=problem.matrices)


def marginal(states_at_step, shares, problem):
    return np.bincount(states_at_step, shares, problem.dynamics.states)


def test_likelihood_is_the_weight_of_all_paths(tiny_problems):
    for problem in tiny_problems:
        expected = pytest.approx(np.logaddexp.reduce(problem.enumerate()[1]), abs=1e-9)
        for steps in spellings(problem):
            assert hmm.log_likelihood(problem.dynamics, steps) == expected
            assert hmm.forward(problem.dynamics, steps).log_likelihood == expected
            assert hmm.backward(problem.dynamics, steps).log_likelihood == expected
            assert hmm.expectations(problem.dynamics, steps).log_likelihood == expected


def test_filtering_matches_enumeration(tiny_problems):
    for problem in tiny_problems:
        prefixes = [problem.enumerate(step + 1) for step in range(len(problem.matrices))]
        expected = [marginal(paths[:, -1], shares, problem) for paths, _, shares in prefixes]
        for steps in spellings(problem):
            assert_allclose(hmm.filtered(problem.dynamics, steps), expected, rtol=0, atol=1e-11)


def test_smoothing_and_counts_match_enumeration(tiny_problems):
    for problem in tiny_problems:
        paths, _, shares = problem.enumerate()
        posteriors = np.array([marginal(column, shares, problem) for column in paths.T])
        moves = np.zeros_like(problem.dynamics.transitions)
        np.add.at(moves, (problem.matrices[1:], paths[:, :-1], paths[:, 1:]), shares[:, None])
        for steps in spellings(problem):
            found = hmm.expectations(problem.dynamics, steps)
            by_step = found.row_counts if steps.rows is None else found.row_counts[steps.rows]
            for table in (hmm.smoothed(problem.dynamics, steps), found.posteriors, by_step):
                assert_allclose(table, posteriors, rtol=0, atol=1e-11)
            assert_allclose(found.start_counts, posteriors[0], rtol=0, atol=1e-11)
            assert_allclose(found.transition_counts, moves, rtol=0, atol=1e-11)


def test_the_two_tables_hold_the_weight_of_the_paths_through_each_state(tiny_problems):
    for problem in tiny_problems:
        paths, logs, _ = problem.enumerate()
        states = range(problem.dynamics.states)
        expected = [[np.logaddexp.reduce(logs[column == state]) for state in states] for column in paths.T]
        ahead, behind = (run(problem.dynamics, problem.steps()) for run in (hmm.forward, hmm.backward))
        assert_allclose(ahead.log_weights + behind.log_weights, expected, rtol=0, atol=1e-9)


def test_viterbi_finds_the_heaviest_path(tiny_problems):
    for problem in tiny_problems:
        heaviest = pytest.approx(problem.enumerate()[1].max(), abs=1e-9)
        for steps in spellings(problem):
            path, log_probability = hmm.viterbi(problem.dynamics, steps)
            assert log_probability == heaviest
            assert problem.log_weights(path[None])[0] == heaviest


@pytest.mark.parametrize("states", [*range(1, 18), 20, 24, 28, 31, 33, 40, 47, 64, 70, 101])
@pytest.mark.parametrize("zeros", [0, 0.7])
def test_every_width_of_kernel_matches_the_textbook_recursions(random_problem, states, zeros):
    problem = random_problem(states, states, 120, zeros)
    dynamics, evidence = problem.dynamics, np.exp(problem.log_evidence)
    matrices = dynamics.transitions[problem.matrices]
    ahead, behind, best = [dynamics.start * evidence[0]], [np.ones(states)], dynamics.start * evidence[0]
    for step in range(1, 120):
        ahead.append(ahead[-1] @ matrices[step] * evidence[step])
        behind.append(matrices[-step] @ (behind[-1] * evidence[-step]))
        best = (best[:, None] * matrices[step]).max(axis=0) * evidence[step]
    ahead, behind, total = np.array(ahead), np.array(behind[::-1]), ahead[-1].sum()
    moves = np.zeros_like(dynamics.transitions)
    flows = ahead[:-1, :, None] * matrices[1:] * (evidence * behind)[1:, None, :] / total
    np.add.at(moves, problem.matrices[1:], flows)

    found = hmm.expectations(dynamics, problem.steps())
    assert found.log_likelihood == pytest.approx(np.log(total), abs=1e-9)
    assert hmm.forward(dynamics, problem.steps()).log_likelihood == pytest.approx(np.log(total), abs=1e-9)
    assert_allclose(found.posteriors, ahead * behind / total, rtol=0, atol=1e-11)
    assert_allclose(found.transition_counts, moves, rtol=0, atol=1e-10)
    path, log_probability = hmm.viterbi(dynamics, problem.steps())
    assert_allclose([log_probability, *problem.log_weights(path[None])], np.log(best.max()), rtol=1e-12)


@pytest.mark.parametrize("zeros", [0, 0.3, 0.8])
@pytest.mark.parametrize("spread", [3, 10, 20, 40, 80])
def test_scaling_is_only_trusted_where_it_agrees_with_logarithms(random_problem, zeros, spread):
    for seed in range(40):
        problem = random_problem(seed, 2 + seed % 7, 60, zeros, spread)
        ahead, behind = (run(problem.dynamics, problem.steps()) for run in (hmm.forward, hmm.backward))
        expected = np.exp(ahead.log_weights + behind.log_weights - ahead.log_likelihood)
        for steps in spellings(problem):
            found = hmm.expectations(problem.dynamics, steps)
            assert found.log_likelihood == pytest.approx(ahead.log_likelihood, abs=1e-9)
            assert_allclose(found.posteriors, expected, rtol=0, atol=1e-9)
            assert_allclose(found.transition_counts.sum(axis=(0, 1)), expected[1:].sum(axis=0), atol=1e-8)


@pytest.mark.parametrize("spread", [1, 230])
def test_sequences_are_independent_and_may_be_empty(random_problem, spread):
    problem = random_problem(1, 3, 9, spread=spread)
    dynamics = problem.dynamics
    joined = Steps(problem.log_evidence, logs=True, matrices=problem.matrices, lengths=[0, 4, 0, 1, 4, 0])
    parts = [problem.steps(0, 4), problem.steps(4, 5), problem.steps(5, 9)]
    for run in (hmm.filtered, hmm.smoothed):
        assert_allclose(run(dynamics, joined), np.vstack([run(dynamics, part) for part in parts]), atol=1e-12)
    total = sum(hmm.log_likelihood(dynamics, part) for part in parts)
    for run in (hmm.forward, hmm.backward, hmm.expectations):
        assert run(dynamics, joined).log_likelihood == pytest.approx(total)
    whole, pieces = hmm.expectations(dynamics, joined), [hmm.expectations(dynamics, part) for part in parts]
    assert_allclose(whole.start_counts, sum(piece.start_counts for piece in pieces), atol=1e-12)
    assert_allclose(whole.transition_counts, sum(piece.transition_counts for piece in pieces), atol=1e-12)
    paths = [hmm.viterbi(dynamics, part).path for part in parts]
    assert_array_equal(hmm.viterbi(dynamics, joined).path, np.concatenate(paths))


def test_an_outlier_does_not_blur_the_steps_after_it():
    evidence = np.array([[-1e15, -1e15], [0, -900], [-900, 0], np.log([0.3, 0.7])])
    posteriors = hmm.smoothed(Dynamics([1, 1], np.eye(2)), Steps(evidence, logs=True))
    assert_allclose(posteriors, [[0.3, 0.7]] * 4, rtol=1e-10)


def test_no_steps_have_probability_one():
    dynamics, steps = Dynamics([1, 1], np.eye(2)), Steps(np.empty((0, 2)))
    assert hmm.log_likelihood(dynamics, steps) == hmm.backward(dynamics, steps).log_likelihood == 0
    assert hmm.smoothed(dynamics, steps).shape == (0, 2)
    assert hmm.viterbi(dynamics, steps).path.shape == (0,)


@pytest.mark.parametrize("run", [hmm.filtered, hmm.smoothed, hmm.expectations, hmm.viterbi])
@pytest.mark.parametrize("states", [2, 9])
@pytest.mark.parametrize("step", range(4))
def test_an_impossible_step_is_named(run, states, step):
    identity = np.eye(states)
    steps = Steps(identity, rows=np.arange(6) == 2 + step, lengths=[2, 4])
    with pytest.raises(ImpossibleError, match=f"step {step} of sequence 1"):
        run(Dynamics(identity[0], identity), steps)


@pytest.mark.parametrize("run", BATCH)
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"rows": [0, 2]}, r"rows\[1\] is 2, outside 0 to 1"),
        ({"rows": [-1, 0]}, r"rows\[0\] is -1"),
        ({"rows": [0.5, 0]}, "rows must be a sequence of integers"),
        ({"matrices": [0, 2]}, r"matrices\[1\] is 2"),
        ({"matrices": [0]}, "1 entries for 2 steps"),
        ({"matrices": None}, "there are 2 transition matrices"),
        ({"lengths": [1]}, "lengths add up to 1"),
        ({"lengths": [2, 2]}, "lengths add up to 4"),
        ({"lengths": [-1, 3]}, r"lengths\[0\] is -1"),
        ({"evidence": np.ones((2, 3))}, "3 columns for 2 states"),
        ({"evidence": np.ones(2)}, "must have shape"),
        ({"evidence": [[1, 1], [-1, 1]]}, r"evidence\[1, 0\] is -1"),
        ({"evidence": [[1, np.nan], [1, 1]]}, r"evidence\[0, 1\] is nan"),
        ({"evidence": [[1, 1], [1, np.inf]], "logs": True}, r"evidence\[1, 1\] is inf"),
    ],
)
def test_steps_that_do_not_fit_are_refused(run, change, message):
    dynamics = Dynamics([1, 1], np.ones((2, 2, 2)))
    with pytest.raises(ValueError, match=message):
        run(dynamics, Steps(**{"evidence": np.ones((2, 2)), "matrices": [0, 1], **change}))


def test_indices_changed_after_the_steps_were_made_are_checked_too():
    rows = np.zeros(3, dtype=np.intp)
    steps = Steps(np.ones((1, 2)), rows=rows)
    rows[2] = 10**9
    with pytest.raises(ValueError, match=r"rows\[2\]"):
        hmm.smoothed(Dynamics([1, 1], np.eye(2)), steps)


@pytest.mark.parametrize(
    ("start", "transitions", "message"),
    [
        ([], [[]], "start must be a non-empty array"),
        ([1, 1], np.eye(3), "start has 2 states"),
        ([1, 1], [[1, -1], [0, 1]], r"transitions\[0, 1\] is -1"),
        ([1, np.nan], np.eye(2), r"start\[1\] is nan"),
    ],
)
def test_bad_dynamics_are_refused(start, transitions, message):
    with pytest.raises(ValueError, match=message):
        Dynamics(start, transitions)
