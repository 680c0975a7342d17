"""Curves averaged over the seeds, with a column for each data set."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from benchmarks.genetic.methods import CHAOTIC, GAUSSIAN, METHODS
from benchmarks.genetic.scoring import CHECKPOINTS, Scores

# By data set, then by method, one for each seed.
Results = dict[str, dict[str, list[Scores]]]

COLOURS = dict(zip(METHODS, ("tab:grey", "tab:blue", "tab:orange", "tab:green"), strict=True))


def plot_convergence(results: Results, path: Path) -> None:
    figure = Figure(figsize=(3.6 * len(results), 5.4), layout="constrained")
    axes = figure.subplots(2, len(results), sharex=True, squeeze=False)
    for (above, below), (name, methods) in zip(axes.T, results.items(), strict=True):
        for method, runs in methods.items():
            style = {"label": method, "color": COLOURS[method]}
            # Before the first iteration, a random start is so poor that it would flatten the rest.
            above.plot(CHECKPOINTS[1:], np.mean([run.training_curve[1:] for run in runs], axis=0), **style)
            below.plot(CHECKPOINTS[1:], np.mean([run.error_curve[1:] for run in runs], axis=0), **style)
        above.set(title=name, xscale="log")
        below.set(xlabel="Baum-Welch iterations")
    axes[0, 0].set(ylabel="Training log-likelihood per step")
    axes[1, 0].set(ylabel="Transition error")
    axes[0, 0].legend()
    figure.savefig(path, dpi=90)


def plot_fitness(results: Results, path: Path) -> None:
    figure = Figure(figsize=(3.6 * len(results), 3.2), layout="constrained")
    (axes,) = figure.subplots(1, len(results), squeeze=False)
    for panel, (name, methods) in zip(axes, results.items(), strict=True):
        for method in (GAUSSIAN, CHAOTIC):
            best, mean = np.mean([run.fitness for run in methods[method]], axis=0)
            panel.plot(best, color=COLOURS[method], label=f"{method}, best")
            panel.plot(mean, color=COLOURS[method], label=f"{method}, mean", linestyle="--")
        panel.set(title=name, xlabel="Generation")
    axes[0].set(ylabel="Fitness per step")
    axes[0].legend(fontsize="small")
    figure.savefig(path, dpi=90)
