"""Trains a library by each method on one task, and measures it."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from benchmarks.genetic.methods import ITERATIONS, METHODS, Trained, baum_welch, train_all
from benchmarks.genetic.tasks import Group, Task
from streamhmm.hmm import CategoricalHMM, ModelLibrary, Sequences

CHECKPOINTS = (0, 1, 2, 3, 5, 8, 12, 20, 30, 50, ITERATIONS)


class Scores(NamedTuple):
    """Log-likelihoods are per step."""

    training: float
    held_out: float
    recognition: float
    transition_error: float
    seconds: float
    # After each of CHECKPOINTS iterations of Baum-Welch.
    training_curve: np.ndarray
    error_curve: np.ndarray
    # (best and mean, generations), for the genetic searches.
    fitness: np.ndarray | None


class _Member(NamedTuple):
    trained: Trained
    names: np.ndarray  # each state's activity
    log_likelihoods: list[float]
    errors: list[float]


def score_methods(task: Task, seed: int) -> dict[str, Scores]:
    # A stream of its own, so that no start repeats the draws that made the task.
    random = np.random.default_rng([seed, 1])
    members: dict[str, list[_Member]] = {method: [] for method in METHODS}
    for group in task.groups:
        data = Sequences([piece.symbols for piece in group.pieces])
        shape = CategoricalHMM.uniform(len(group.activities), task.symbols)
        for method, trained in train_all(shape, data, random).items():
            members[method].append(_examine(trained, group, data))
    return {method: _score(task, library) for method, library in members.items()}


def _examine(trained: Trained, group: Group, data: Sequences) -> _Member:
    """Labels come in only here, to say which state stands for which activity."""
    is_activity = np.concatenate([piece.activities for piece in group.pieces])[:, None] == group.activities
    overlap = is_activity.T @ trained.fit.model.smooth(data)
    order = linear_sum_assignment(overlap, maximize=True)[1]
    models = [trained.start]
    for iterations in np.diff(CHECKPOINTS[:-1]):
        models.append(baum_welch(models[-1], data, iterations).model)
    models.append(trained.fit.model)
    errors = [model.transitions[np.ix_(order, order)] - group.transitions for model in models]
    return _Member(
        trained,
        group.activities[overlap.argmax(axis=0)],
        [model.log_likelihood(data) for model in models],
        [np.sqrt(np.mean(error**2)) for error in errors],
    )


def _score(task: Task, members: list[_Member]) -> Scores:
    library = ModelLibrary(member.trained.fit.model for member in members)
    log_likelihood = right = 0
    for piece in task.held_out:
        match = library.match(piece.symbols)
        log_likelihood += match.log_likelihoods[match.best]
        right += np.sum(members[match.best].names[match.path] == piece.activities)
    held_out_steps = sum(len(piece.symbols) for piece in task.held_out)
    training_steps = sum(len(piece.symbols) for group in task.groups for piece in group.pieces)
    training = np.sum([member.log_likelihoods for member in members], axis=0) / training_steps
    # A model with one state has no transitions to get wrong.
    errors = np.mean([member.errors for member in members if len(member.names) > 1], axis=0)
    searches = [member.trained.search for member in members if member.trained.search]
    fitness = [[search.best_fitness, search.mean_fitness] for search in searches]
    return Scores(
        training[-1],
        log_likelihood / held_out_steps,
        100 * right / held_out_steps,
        errors[-1],
        sum(member.trained.seconds for member in members),
        training,
        errors,
        np.sum(fitness, axis=0) / training_steps if fitness else None,
    )
