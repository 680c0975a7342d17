"""A genetic search for a model to start Baum-Welch from.

After He Min, Peng Lanqian, Liu Hongli and Hu Jiusong, "Robust user behaviour recognition based on an
improved hidden Markov model". The chaotic map and the constants are our own choices.
"""

# Evaluated annotations would import numpy.random, which most users of this package never need.
from __future__ import annotations

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from streamhmm.hmm._arrays import Floats, Seed
from streamhmm.hmm.baum_welch import Parameters
from streamhmm.hmm.categorical import CategoricalHMM
from streamhmm.hmm.dynamics import Dynamics
from streamhmm.hmm.inference import log_likelihood
from streamhmm.hmm.sequences import Sequences, Symbols, as_sequences

Mutation: TypeAlias = Literal["chaotic", "gaussian"]

CROSSOVER_RATE = 0.8
MUTATION_RATE = 0.1
# The median size of a mutation, as a share of the mean entry in its row. Both kinds are given the same.
MEDIAN_STEP = 1.0
GAUSSIAN_MEDIAN = 0.6745


class Search(NamedTuple):
    model: CategoricalHMM
    # Log-likelihoods in the first population and after each generation.
    best_fitness: Floats
    mean_fitness: Floats


def genetic_search(
    template: CategoricalHMM,
    sequences: Iterable[Symbols] | Sequences,
    *,
    mutation: Mutation = "chaotic",
    population: int = 30,
    generations: int = 50,
    seed: Seed = None,
    threads: int = 1,
) -> Search:
    """Evolves models with the template's shape and zeros. The template is one of the first population."""
    if mutation not in STEPS:
        raise ValueError(f"mutation must be one of {list(STEPS)}, not {mutation!r}")
    if population < 2 or generations < 0:
        raise ValueError(f"a population of {population} cannot evolve for {generations} generations")
    random, genome, packed = np.random.default_rng(seed), _Genome(template), as_sequences(sequences)
    genes = genome.repaired(random.standard_exponential((population, len(genome.template))))
    genes[0] = genome.template
    steps = STEPS[mutation](random, genes[1:].shape)

    def fitness_of(chromosome: Floats) -> float:
        parameters = genome.parameters(chromosome)
        dynamics = Dynamics(parameters.start, parameters.transitions)
        return log_likelihood(dynamics, packed.steps(parameters.evidence()))

    with ThreadPoolExecutor(threads) as pool:
        apply = map if threads == 1 else pool.map
        history = [np.array(list(apply(fitness_of, genes)))]
        for _ in range(generations):
            fitness = history[-1]
            children = _crossed(_selected(genes, fitness, random), random)[: population - 1]
            children += (random.random(children.shape) < MUTATION_RATE) * next(steps) * genome.step_sizes
            # The best parent lives on unchanged, so the best fitness never falls.
            genes = np.vstack([genes[fitness.argmax()], genome.repaired(children)])
            history.append(np.array([fitness.max(), *apply(fitness_of, genes[1:])]))
    best = CategoricalHMM(*genome.parameters(genes[history[-1].argmax()]))
    return Search(best, np.max(history, axis=1), np.mean(history, axis=1))


def chaotic_steps(random: np.random.Generator, shape: tuple[int, ...]) -> Iterator[Floats]:
    """Orbits of the Boole map x -> (x - 1/x) / 2. They spread as Cauchy's: peaked at 0, with heavy tails."""
    orbit = random.standard_cauchy(shape)
    while True:
        yield orbit
        # An orbit that lands exactly on 0 has nowhere to go, and starts again.
        orbit = np.where(orbit == 0, random.random(), orbit)
        orbit = (orbit - 1 / orbit) / 2


def gaussian_steps(random: np.random.Generator, shape: tuple[int, ...]) -> Iterator[Floats]:
    while True:
        yield random.standard_normal(shape) / GAUSSIAN_MEDIAN


STEPS = {"chaotic": chaotic_steps, "gaussian": gaussian_steps}


class _Genome:
    """A chromosome is every row of start, transitions and emissions, end to end."""

    def __init__(self, template: CategoricalHMM) -> None:
        self.states = template.states
        self.template = np.concatenate([values.ravel() for values in template.parameters])
        self.row_sizes = [self.states] * (1 + self.states) + [template.symbols] * self.states
        self.row_starts = np.cumsum([0, *self.row_sizes[:-1]])
        self.allowed = (self.template > 0).astype(np.float64)
        self.step_sizes = MEDIAN_STEP / self._row_sums(self.allowed)

    def repaired(self, genes: Floats) -> Floats:
        """Reflected at 0, so that no gene sticks there, and renormalised."""
        weights: Floats = np.abs(genes) * self.allowed
        return weights / self._row_sums(weights)

    def parameters(self, chromosome: Floats) -> Parameters:
        states, split = self.states, self.states * (1 + self.states)
        return Parameters(
            chromosome[:states],
            chromosome[states:split].reshape(states, -1),
            chromosome[split:].reshape(states, -1),
        )

    def _row_sums(self, genes: Floats) -> Floats:
        return np.repeat(np.add.reduceat(genes, self.row_starts, axis=-1), self.row_sizes, axis=-1)


def _selected(genes: Floats, fitness: Floats, random: np.random.Generator) -> Floats:
    """Pairs of parents by roulette wheel. Log-likelihoods are negative, so slices go by rank."""
    slices = fitness.argsort().argsort() + 1.0
    return genes[random.choice(len(genes), size=(2, len(genes) // 2), p=slices / slices.sum())]


def _crossed(parents: Floats, random: np.random.Generator) -> Floats:
    """Two complementary weighted means of each pair, or else copies."""
    mothers, fathers = parents
    shares = random.random((len(mothers), 1)) * (random.random((len(mothers), 1)) < CROSSOVER_RATE)
    shift = shares * (fathers - mothers)
    return np.vstack([mothers + shift, fathers - shift])
