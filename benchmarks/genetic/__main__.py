"""Does a genetic search give Baum-Welch a better start? python -m benchmarks.genetic HOME...

Each HOME is a folder with events.csv, labels.csv and home.toml. A synthetic data set is always included.
"""

from pathlib import Path

import click
import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.genetic.methods import METHODS, PLAIN
from benchmarks.genetic.plots import Results, plot_convergence, plot_fitness
from benchmarks.genetic.scoring import Scores, score_methods
from benchmarks.genetic.tasks import HomeByMinutes, synthetic_task

# Each column's field of Scores, and its decimal places.
COLUMNS = {
    "Training": ("training", 4),
    "Held out": ("held_out", 4),
    "Recognised, %": ("recognition", 1),
    "Transition error": ("transition_error", 3),
}


def print_rows(name: str, methods: dict[str, list[Scores]]) -> None:
    """Plain Baum-Welch's means; for the others, the mean difference from it and its standard error."""
    for method, runs in methods.items():
        cells = []
        for field, places in COLUMNS.values():
            values, plain = (
                np.array([getattr(run, field) for run in each]) for each in (runs, methods[PLAIN])
            )
            gains = values - plain
            error = gains.std(ddof=1) / np.sqrt(len(gains))
            difference = f"{gains.mean():+.{places}f} ± {error:.{places}f}"
            cells.append(f"{plain.mean():.{places}f}" if method == PLAIN else difference)
        milliseconds = 1000 * np.mean([run.seconds for run in runs])
        print(f"| {name} | {method} | {' | '.join(cells)} | {milliseconds:.0f} |", flush=True)


@click.command(help=__doc__)
@click.argument("homes", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--seeds", default=20, show_default=True, type=click.IntRange(min=2))
@click.option("--plots", default="build", show_default=True, type=click.Path(file_okay=False, path_type=Path))
def main(homes: tuple[Path, ...], seeds: int, plots: Path) -> None:
    threadpool_limits(1)
    sources = {folder.resolve().name: HomeByMinutes(folder).task for folder in homes} | {
        "synthetic": synthetic_task
    }
    print(f"| Data | Start | {' | '.join(COLUMNS)} | CPU, ms |\n|---|---|{'--:|' * (len(COLUMNS) + 1)}")
    results: Results = {}
    for name, make_task in sources.items():
        runs = [score_methods(make_task(seed), seed) for seed in range(seeds)]
        results[name] = {method: [run[method] for run in runs] for method in METHODS}
        print_rows(name, results[name])
    plots.mkdir(parents=True, exist_ok=True)
    plot_convergence(results, plots / "genetic-convergence.png")
    plot_fitness(results, plots / "genetic-fitness.png")


if __name__ == "__main__":
    main()
