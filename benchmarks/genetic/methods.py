"""Four ways to start Baum-Welch. None of them sees a label."""

import time
from typing import NamedTuple

import numpy as np

from streamhmm.hmm import CategoricalHMM, Fit, Search, Sequences, genetic_search

PLAIN, GAUSSIAN, CHAOTIC, RESTARTS = METHODS = "Plain", "Gaussian GA", "Chaotic GA", "Restarts"
ITERATIONS = 100


class Trained(NamedTuple):
    start: CategoricalHMM
    fit: Fit
    seconds: float
    search: Search | None = None


def baum_welch(start: CategoricalHMM, data: Sequences, iterations: int = ITERATIONS) -> Fit:
    # Without a prior, one symbol unseen in training would make a held-out day impossible.
    return start.fit(data, max_iterations=iterations, tolerance=0.01, pseudocounts=0.01)


def train_all(shape: CategoricalHMM, data: Sequences, random: np.random.Generator) -> dict[str, Trained]:
    def train(mutation: str | None) -> Trained:
        began, start, search = time.process_time(), shape.randomised(random), None
        if mutation:
            search = genetic_search(start, data, mutation=mutation, seed=random)
            start = search.model
        fit = baum_welch(start, data)
        return Trained(start, fit, time.process_time() - began, search)

    trained = {PLAIN: train(None), GAUSSIAN: train("gaussian"), CHAOTIC: train("chaotic")}
    # Another restart is made only if one of average length still fits in the chaotic search's time.
    tries = [trained[PLAIN]]
    while (spent := sum(each.seconds for each in tries)) * (1 + 1 / len(tries)) <= trained[CHAOTIC].seconds:
        tries.append(train(None))
    trained[RESTARTS] = max(tries, key=lambda each: each.fit.history[-1])._replace(seconds=spent)
    return trained
