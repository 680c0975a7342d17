import itertools
import json

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from streamhmm import hmm
from streamhmm.hmm import Dynamics, ImpossibleError, OnlineFilter, Steps, WindowedViterbi


def chunks(problem, seed):
    """Cuts at random, some of them in the same place."""
    length = len(problem.matrices)
    cuts = np.sort(np.random.default_rng(seed).integers(length + 1, size=length // 4 + 1))
    return [problem.steps(first, stop) for first, stop in itertools.pairwise([0, *cuts, length])]


def through_json(saved):
    return json.loads(json.dumps({name: array.tolist() for name, array in saved.items()}))


def left_to_right(random_problem, seed, length=200):
    """Four activities of three phases, and evidence too weak for the survivors to agree soon."""
    problem = random_problem(seed, 12, length, spread=0.3)
    allowed = np.eye(12) * 20 + np.eye(12, k=1)
    allowed[2::3, ::3] = 1
    problem.dynamics = Dynamics(problem.dynamics.start, problem.dynamics.transitions * allowed)
    return problem


def full_of_ties(random_problem, states):
    problem = random_problem(0, states, 100)
    problem.dynamics = Dynamics(np.ones(states), [0.1 + 0.3 * np.eye(states)] * 3)
    problem.log_evidence = np.log(np.where(problem.log_evidence > -1, 0.8, 0.2))
    return problem


def reference_windowed(problem, max_lag):
    """Carries each survivor's whole path. Yields all that is settled after each step."""
    with np.errstate(divide="ignore"):
        moves = np.log(problem.dynamics.transitions)
    scores, paths = np.log(problem.dynamics.start), np.arange(problem.dynamics.states)[:, None]
    for step, evidence in enumerate(problem.log_evidence):
        if step:
            options = scores[:, None] + moves[problem.matrices[step]]
            scores = options.max(axis=0)
            paths = np.column_stack([paths[options.argmax(axis=0)], np.arange(len(scores))])
        scores = scores + evidence
        best = paths[scores.argmax()]
        if step >= max_lag:
            scores[paths[:, step - max_lag] != best[step - max_lag]] = -np.inf
        yield best[(paths[scores > -np.inf] == best).all(axis=0)]


def test_the_filter_matches_enumeration(tiny_problems):
    for problem in tiny_problems:
        online = OnlineFilter(problem.dynamics)
        for step in range(len(problem.matrices)):
            paths, logs, shares = problem.enumerate(step + 1)
            (belief,) = online.advance(problem.steps(step, step + 1))
            assert_allclose([belief, online.belief], [np.bincount(paths[:, -1], shares)] * 2, atol=1e-11)
            assert online.log_likelihood == pytest.approx(np.logaddexp.reduce(logs), abs=1e-9)


@pytest.mark.parametrize("seed", range(5))
def test_the_filter_is_the_same_however_it_is_chunked_peeked_at_and_restored(random_problem, seed):
    problem = random_problem(seed, 7, 100, zeros=0.5, spread=1 + 20 * seed)
    online, beliefs = OnlineFilter(problem.dynamics), []
    for chunk in chunks(problem, seed):
        online = OnlineFilter(problem.dynamics, through_json(online.save()))
        peeked = online.peek(chunk)
        beliefs.append(online.advance(chunk))
        assert_array_equal(peeked, beliefs[-1])
    assert_array_equal(np.vstack(beliefs), OnlineFilter(problem.dynamics).advance(problem.steps()))
    assert online.log_likelihood == pytest.approx(hmm.log_likelihood(problem.dynamics, problem.steps()))


def test_unlimited_lag_is_batch_viterbi(tiny_problems, random_problem):
    ties = [full_of_ties(random_problem, states) for states in (2, 3, 4, 6)]
    for seed, problem in enumerate([*tiny_problems, left_to_right(random_problem, 0), *ties]):
        window = WindowedViterbi(problem.dynamics)
        path = np.concatenate([*map(window.advance, chunks(problem, seed)), window.finish()])
        assert_array_equal(path, hmm.viterbi(problem.dynamics, problem.steps()).path)


@pytest.mark.parametrize("max_lag", [0, 1, 4, 15, 1000])
@pytest.mark.parametrize("seed", range(4))
def test_steps_settle_as_soon_as_agreed_or_overdue_in_any_chunks(random_problem, max_lag, seed):
    problem = left_to_right(random_problem, seed)
    expected = [[], *reference_windowed(problem, max_lag)]
    window, settled, taken = WindowedViterbi(problem.dynamics, max_lag), [], 0
    for chunk in chunks(problem, seed):
        window = WindowedViterbi(problem.dynamics, max_lag, through_json(window.save()))
        settled.extend(window.advance(chunk))
        taken += len(chunk)
        assert_array_equal(settled, expected[taken])
        assert window.pending == taken - len(settled) <= max_lag
    path = np.array([*settled, *window.finish()])
    assert len(path) == taken
    assert problem.log_weights(path[None])[0] > -np.inf


def test_finishing_starts_a_new_sequence(random_problem):
    problem = left_to_right(random_problem, 0, length=30)
    window = WindowedViterbi(problem.dynamics, 5)
    first, second = ([*window.advance(problem.steps()), *window.finish()] for _ in range(2))
    assert first == second


def test_small_differences_still_count_after_a_huge_score():
    window = WindowedViterbi(Dynamics([1, 1], np.ones((2, 2))), 3)
    settled = window.advance(Steps([[-1e200, -2e200], [-1.001, -1], [-1, -1.001]], logs=True))
    assert [*settled, *window.finish()] == [0, 1, 0]


@pytest.mark.parametrize("kind", [OnlineFilter, WindowedViterbi])
def test_an_impossible_chunk_changes_nothing(kind):
    online = kind(Dynamics([1, 1], np.eye(2)))
    online.advance(Steps([[1, 2]]))
    before = through_json(online.save())
    with pytest.raises(ImpossibleError, match="step 1"):
        online.advance(Steps(np.eye(2)))
    assert through_json(online.save()) == before


@pytest.mark.parametrize(
    "damage",
    [
        {"scores": [0, 0, 0]},
        {"scores": [np.nan, 0]},
        {"scores": [-np.inf, -np.inf]},
        {"scores": []},
        {"pointers": [[0, 2]]},
        {"pointers": [[-1, 0]]},
        {"pointers": [[0, 0, 0]]},
        {"pointers": [[0, 1]] * 4},
    ],
)
def test_damaged_saved_state_is_refused(damage):
    with pytest.raises(ValueError, match="the saved"):
        WindowedViterbi(Dynamics([1, 1], np.eye(2)), 3, {"scores": [0, 0], "pointers": [[0, 1]], **damage})
