"""streamhmm.hmm against the faster of hmmlearn's two modes: python -m benchmarks.hmm_speed

Both go through their public methods, on one thread, and are timed by the process's CPU time.
hmmlearn gets its input already joined, as it requires; our time includes packing the sequences.
"""

import statistics
import time
from collections.abc import Callable
from functools import partial

import click
import numpy as np
from hmmlearn import hmm as hmmlearn
from threadpoolctl import threadpool_limits

from streamhmm.hmm import CategoricalHMM, Sequences, genetic_search

STATES = (3, 11, 33, 64)
SYMBOLS = 16
SHAPES = {"100 steps": (1, 100), "1,000 x 50 steps": (1000, 50), "1,000,000 steps": (1, 1_000_000)}
SECONDS_PER_TIMING = 0.15

Call = Callable[[], object]


def best_seconds(call: Call, clock: Callable[[], float] = time.process_time) -> float:
    times: list[float] = []
    while sum(times) < SECONDS_PER_TIMING or (len(times) < 3 and sum(times) < 1):
        began = clock()
        call()
        times.append(clock() - began)
    return min(times)


def our_calls(model: CategoricalHMM, sequences: list[np.ndarray]) -> dict[str, Call]:
    def symbols() -> np.ndarray | Sequences:
        return sequences[0] if len(sequences) == 1 else Sequences(sequences)

    return {
        "likelihood": lambda: model.log_likelihood(symbols()),
        "smoothing": lambda: model.smooth(symbols()),
        "Viterbi": lambda: model.viterbi(symbols()),
        "Baum-Welch": lambda: model.fit(sequences, max_iterations=1),
    }


def their_calls(model: CategoricalHMM, sequences: list[np.ndarray], mode: str) -> dict[str, Call]:
    def peer() -> hmmlearn.CategoricalHMM:
        made = hmmlearn.CategoricalHMM(
            model.states, n_features=SYMBOLS, n_iter=1, init_params="", implementation=mode
        )
        made.startprob_, made.transmat_, made.emissionprob_ = (values.copy() for values in model.parameters)
        return made

    joined = np.concatenate(sequences)[:, None], [len(sequence) for sequence in sequences]
    return {
        "likelihood": partial(peer().score, *joined),
        "smoothing": partial(peer().predict_proba, *joined),
        "Viterbi": partial(peer().decode, *joined),
        "Baum-Welch": partial(peer().fit, *joined),
    }


def speed_ups(states: int, count: int, length: int) -> dict[str, float]:
    model = CategoricalHMM.uniform(states, SYMBOLS).randomised(seed=states)
    sequences = np.split(model.sample(count * length, seed=0).symbols, count)
    # The slower mode takes minutes on the longest input, so the faster is picked on a part of it.
    part = [sequence[:10_000] for sequence in sequences[:100]]
    trials = {mode: their_calls(model, part, mode) for mode in ("log", "scaling")}
    ratios = {}
    for task, ours in our_calls(model, sequences).items():
        faster = min(trials, key=lambda mode, task=task: best_seconds(trials[mode][task]))
        ratios[task] = best_seconds(their_calls(model, sequences, faster)[task]) / best_seconds(ours)
    return ratios


def report_threads(threads: int) -> None:
    model = CategoricalHMM.uniform(33, SYMBOLS).randomised(seed=0)
    sequences = Sequences(np.split(model.sample(200_000, seed=0).symbols, 200))
    for name, run in {
        "Baum-Welch": partial(model.fit, sequences, max_iterations=5),
        "genetic search": partial(genetic_search, model, sequences, population=10, generations=2, seed=0),
    }.items():
        alone, shared = (
            best_seconds(partial(run, threads=count), time.perf_counter) for count in (1, threads)
        )
        print(f"{name} on {threads} threads: {alone / shared:.1f}x one thread, by the wall clock")


@click.command(help=__doc__)
@click.option("--threads", default=2, show_default=True, help="For the separate report on threads.")
def main(threads: int) -> None:
    threadpool_limits(1)
    print("| Input | States | Likelihood | Smoothing | Viterbi | Baum-Welch |\n|---|--:|--:|--:|--:|--:|")
    ratios: list[float] = []
    for name, shape in SHAPES.items():
        for states in STATES:
            row = speed_ups(states, *shape).values()
            ratios.extend(row)
            print(f"| {name} | {states} |", " | ".join(f"{ratio:.1f}" for ratio in row), "|", flush=True)
    print(f"\nGeometric mean {statistics.geometric_mean(ratios):.1f}x, lowest {min(ratios):.1f}x")
    report_threads(threads)


if __name__ == "__main__":
    main()
