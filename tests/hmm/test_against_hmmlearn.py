import numpy as np
import pytest
from hmmlearn import hmm as hmmlearn
from numpy.testing import assert_allclose

from streamhmm.hmm import CategoricalHMM, Sequences


def peer_of(model, **options):
    peer = hmmlearn.CategoricalHMM(model.states, n_features=model.symbols, init_params="", **options)
    peer.startprob_, peer.transmat_, peer.emissionprob_ = (values.copy() for values in model.parameters)
    return peer


@pytest.mark.parametrize("implementation", ["log", "scaling"])
@pytest.mark.parametrize("pseudocount", [0, 0.5])
@pytest.mark.parametrize("states", [2, 3, 11, 33])
def test_results_agree(states, pseudocount, implementation):
    model = CategoricalHMM.uniform(states, 7).randomised(states)
    samples = [model.randomised(0).sample(length, length).symbols for length in (1, 40, 700)]
    ours, theirs = Sequences(samples), (np.concatenate(samples)[:, None], [1, 40, 700])
    priors = dict.fromkeys(["startprob_prior", "transmat_prior", "emissionprob_prior"], 1 + pseudocount)
    peer = peer_of(model, implementation=implementation, n_iter=5, tol=-np.inf, **priors)

    assert model.log_likelihood(ours) == pytest.approx(peer.score(*theirs), rel=1e-9)
    assert_allclose(model.smooth(ours), peer.predict_proba(*theirs), rtol=0, atol=1e-9)
    # Paths can tie, so ours is scored instead of compared.
    path, log_probability = model.viterbi(ours)
    scored = model.log_likelihood(Sequences(samples, ours.split(path)))
    assert_allclose([log_probability, scored], peer.decode(*theirs)[0], rtol=1e-9)

    fitted = model.fit(samples, max_iterations=5, tolerance=0, pseudocounts=pseudocount).model
    peer.fit(*theirs)
    for found, expected in zip(
        fitted.parameters, (peer.startprob_, peer.transmat_, peer.emissionprob_), strict=True
    ):
        assert_allclose(found, expected, rtol=0, atol=1e-9)


def test_where_plain_scaling_underflows_the_answer_is_that_of_logarithms():
    model = CategoricalHMM([0.5, 0.5], np.eye(2), [[0.8, 0.2], [0.2, 0.8]])
    symbols = np.array([0] * 600 + [1] * 1200)
    right = peer_of(model, implementation="log").score(symbols[:, None])
    assert model.log_likelihood(symbols) == pytest.approx(right, rel=1e-9)
