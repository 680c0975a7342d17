import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from streamhmm.hmm import CategoricalHMM, ModelLibrary, OnlineLibrary

EMISSIONS = [[0.8, 0.2], [0.2, 0.8]]
STICKY = CategoricalHMM([0.5, 0.5], [[0.9, 0.1], [0.1, 0.9]], EMISSIONS)
RESTLESS = CategoricalHMM([0.5, 0.5], [[0.1, 0.9], [0.9, 0.1]], EMISSIONS)
FROZEN = CategoricalHMM([0.5, 0.5], np.eye(2), EMISSIONS)
ONLY_ZEROS = CategoricalHMM([1], [[1]], [[1, 0]])
LIBRARY = ModelLibrary([STICKY, RESTLESS, FROZEN, ONLY_ZEROS])


@pytest.mark.parametrize("source", range(4))
def test_the_source_is_found_and_decodes(source):
    model = LIBRARY.models[source]
    symbols = model.sample(300, seed=0).symbols
    match = LIBRARY.match(symbols)
    assert match.best == source
    assert match.log_likelihoods[source] == model.log_likelihood(symbols)
    assert_array_equal(match.path, model.viterbi(symbols).path)


@pytest.mark.parametrize("memory", [1, 10, 1000])
@pytest.mark.parametrize("source", range(4))
def test_online_matches_batch_after_every_chunk(source, memory):
    symbols, online = LIBRARY.models[source].sample(140, seed=1).symbols, OnlineLibrary(LIBRARY, memory)
    for stop in range(7, 141, 7):
        online.advance(symbols[stop - 7 : stop])
        found, expected = online.match(), LIBRARY.match(symbols[:stop])
        assert found.best == expected.best
        assert_allclose(found.log_likelihoods, expected.log_likelihoods, atol=1e-10)
        assert_array_equal(found.path, expected.path[-memory:])


def test_weights_decide_when_the_symbols_do_not():
    match = ModelLibrary([STICKY, RESTLESS], weights=[2, 5]).match([0, None])
    assert match.best == 1
    assert_allclose(match.posterior, [2 / 7, 5 / 7])


def test_what_cannot_be_matched_is_refused():
    with pytest.raises(ValueError, match="impossible under every model"):
        ModelLibrary([ONLY_ZEROS]).match([0, 1])
    with pytest.raises(ValueError, match="same number of symbols"):
        ModelLibrary([STICKY, CategoricalHMM.uniform(2, 3)])
    with pytest.raises(ValueError, match="weights must be 1 numbers"):
        ModelLibrary([STICKY], [1, 1])
