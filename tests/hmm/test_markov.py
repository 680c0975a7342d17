import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from streamhmm.hmm import MarkovChain, count_transitions

SEQUENCES = [[0, 1, 2, 3], [0, 1, 1, 2], [1, 0, 2, 3], [2, 1, 1, 1], [3, 1, 2, 3]]


def test_the_worked_example():
    assert_array_equal(
        count_transitions(SEQUENCES, 4), [[0, 2, 1, 0], [1, 3, 3, 0], [0, 1, 0, 3], [0, 1, 0, 0]]
    )
    chain = MarkovChain.estimate(SEQUENCES, 4)
    assert_allclose(chain.start, [0.4, 0.2, 0.2, 0.2])
    assert_allclose(chain.stationary(), np.array([6, 42, 20, 15]) / 83, rtol=1e-12)
    later = MarkovChain(np.array([0.3, 0.4, 0.2, 0.6]) / 1.5, chain.transitions).predict(10)
    assert_allclose(later, [0.072067, 0.506610, 0.240316, 0.181007], atol=1e-6)
    with pytest.raises(ValueError, match=r"start sums to 1\.5"):
        MarkovChain([0.3, 0.4, 0.2, 0.6], chain.transitions)


def test_no_move_crosses_a_gap_and_unseen_states_are_uniform():
    sequences = [[], [None, 0, None, 1, 0], [1]]
    assert_array_equal(count_transitions(sequences, 2), [[0, 0], [1, 0]])
    assert_allclose(MarkovChain.estimate(sequences, 2).transitions, [[0.5, 0.5], [1, 0]])
    assert_allclose(MarkovChain.estimate(sequences, 2, pseudocount=1).transitions[1], [2 / 3, 1 / 3])
    with pytest.raises(ValueError, match="2 at position 1"):
        count_transitions([[0, 2]], 2)


@pytest.mark.parametrize(
    ("start", "transitions", "expected"),
    [
        ([1, 0, 0], np.roll(np.eye(3), 1, axis=1), [1 / 3] * 3),
        ([0.3, 0.7], np.eye(2), [0.3, 0.7]),
        (
            [1, 0, 0, 0],
            [[0.6, 0.1, 0.3, 0], [0, 1, 0, 0], [0, 0, 0, 1], [0, 0, 1, 0]],
            [0, 1 / 4, 3 / 8, 3 / 8],
        ),
        ([1, 0], [[1, 3e-200], [1e-200, 1]], [0.25, 0.75]),
    ],
    ids=["periodic", "disconnected", "reducible and periodic", "nearly disconnected"],
)
def test_the_stationary_distribution(start, transitions, expected):
    assert_allclose(MarkovChain(start, transitions).stationary(), expected, atol=1e-12)


def test_prediction_near_and_far():
    chain = MarkovChain.estimate(SEQUENCES, 4)
    assert_allclose(chain.predict(0), chain.start)
    assert_allclose(chain.predict(10**30), chain.stationary())
    assert_array_equal(MarkovChain([1, 0], [[0, 1], [1, 0]]).predict(10**9 + 1), [0, 1])
    with pytest.raises(ValueError, match="0 or more"):
        chain.predict(-1)


def test_an_empty_array_is_a_sequence_whatever_its_type():
    assert_array_equal(count_transitions([np.array([]), np.array([0, 1])], 2), [[0, 1], [0, 0]])
