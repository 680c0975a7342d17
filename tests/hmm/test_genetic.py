from itertools import islice

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from streamhmm.hmm import CategoricalHMM, Sequences, genetic_search
from streamhmm.hmm.genetic import chaotic_steps, gaussian_steps

TRUTH = CategoricalHMM([1, 0], [[0.95, 0.05], [0, 1]], [[0.8, 0.2, 0], [0.1, 0.1, 0.8]])
DATA = [TRUTH.sample(40, seed).symbols for seed in range(10)]


@pytest.mark.parametrize("mutation", ["chaotic", "gaussian"])
@pytest.mark.parametrize("population", [2, 9, 10])
def test_the_search_improves_and_is_seeded(mutation, population):
    options = {"mutation": mutation, "population": population, "generations": 30, "seed": 1}
    search = genetic_search(CategoricalHMM.uniform(2, 3), DATA, **options)
    assert len(search.best_fitness) == len(search.mean_fitness) == 31
    assert (np.diff(search.best_fitness) >= 0).all()
    assert search.best_fitness[-1] > search.best_fitness[0] > search.mean_fitness[0]
    assert search.model.log_likelihood(Sequences(DATA)) == pytest.approx(search.best_fitness[-1])
    again = genetic_search(CategoricalHMM.uniform(2, 3), DATA, **options, threads=2)
    assert_array_equal(again.model.emissions, search.model.emissions)


def test_the_template_gives_its_zeros_and_is_never_lost():
    search = genetic_search(TRUTH, DATA, generations=10, seed=0)
    assert search.best_fitness[0] >= TRUTH.log_likelihood(Sequences(DATA))
    for found, template in zip(search.model.parameters, TRUTH.parameters, strict=True):
        assert_array_equal(found == 0, template == 0)


def test_chaotic_steps_peak_at_zero_and_have_the_same_median_but_heavier_tails():
    chaotic, gaussian = (
        np.abs(list(islice(steps(np.random.default_rng(0), (10,)), 3000)))
        for steps in (chaotic_steps, gaussian_steps)
    )
    assert_allclose([np.median(chaotic), np.median(gaussian)], 1, atol=0.05)
    assert (np.diff(np.histogram(chaotic, bins=6, range=(0, 3))[0]) < 0).all()
    assert (chaotic > 5).mean() > 0.1 > 0.01 > (gaussian > 5).mean()


@pytest.mark.parametrize("options", [{"mutation": "cosmic"}, {"population": 1}, {"generations": -1}])
def test_bad_options_are_refused(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        genetic_search(TRUTH, DATA, **options)
