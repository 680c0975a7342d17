"""streamhmm.hmm against the faster of hmmlearn's two modes: python -m benchmarks.hmm_speed

Both go through their public methods, on one thread, and are timed by the process's CPU time.
hmmlearn gets its input already joined, as it requires; our time includes packing the sequences.
"""

import logging
import statistics
import time
from collections.abc import Callable
from functools import partial

import click
import numpy as np
from hmmlearn import hmm as hmmlearn
from threadpoolctl import threadpool_limits

from benchmarks.timing import Call, best_seconds
from streamhmm.hmm import (
    CategoricalHMM,
    Dynamics,
    OnlineFilter,
    Sequences,
    Steps,
    WindowedViterbi,
    genetic_search,
)

STATES = (3, 11, 33, 64)
SYMBOLS = 16
SHAPES = {"100 steps": (1, 100), "1,000 x 50 steps": (1000, 50), "1,000,000 steps": (1, 1_000_000)}
MODES = ("log", "scaling")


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


def dense_model(states: int) -> CategoricalHMM:
    return CategoricalHMM.uniform(states, SYMBOLS).randomised(seed=states)


def one_way_model(states: int) -> CategoricalHMM:
    """Its early states fade for ever, so on a long sequence our kernels turn to logarithms."""
    transitions = 0.9 * np.eye(states) + 0.1 * np.eye(states, k=1)
    transitions[-1, -1] = 1
    return CategoricalHMM(np.eye(states)[0], transitions, dense_model(states).emissions)


def speed_ups(model: CategoricalHMM, count: int, length: int) -> list[float]:
    sequences = np.split(model.sample(count * length, seed=0).symbols, count)
    # The slower mode takes minutes on the longest input, so the faster is picked on a part of it.
    part = [sequence[:2000] for sequence in sequences[:40]]
    trials = [their_calls(model, part, mode) for mode in MODES]
    ratios = []
    for task, ours in our_calls(model, sequences).items():
        faster = MODES[best_seconds(*(trial[task] for trial in trials)).argmin()]
        their_seconds, our_seconds = best_seconds(their_calls(model, sequences, faster)[task], ours)
        ratios.append(their_seconds / our_seconds)
    return ratios


def report_table(make: Callable[[int], CategoricalHMM], shapes: dict[str, tuple[int, int]]) -> None:
    print("| Input | States | Likelihood | Smoothing | Viterbi | Baum-Welch |\n|---|--:|--:|--:|--:|--:|")
    ratios = []
    for name, shape in shapes.items():
        for states in STATES:
            row = speed_ups(make(states), *shape)
            ratios += row
            print(f"| {name} | {states} |", " | ".join(f"{ratio:.1f}" for ratio in row), "|", flush=True)
    print(f"\nGeometric mean {statistics.geometric_mean(ratios):.1f}x, lowest {min(ratios):.1f}x\n")


def report_streams(states: int = 39, length: int = 50_000) -> None:
    """A recogniser's shape: activities of three phases in a row, and a transition matrix for each hour."""
    random = np.random.default_rng(0)
    allowed = 30 * np.eye(states) + np.eye(states, k=1)
    allowed[2::3, ::3] = 0.1
    dynamics = Dynamics(np.ones(states), random.random((24, states, states)) * allowed)
    evidence, hours = random.normal(size=(length, states)), np.arange(length) // 60 % 24
    for stream in (OnlineFilter(dynamics), WindowedViterbi(dynamics, max_lag=15)):

        def advance(count: int, stream: OnlineFilter | WindowedViterbi = stream) -> None:
            stream.advance(Steps(evidence[:count], logs=True, matrices=hours[:count]))

        (many,), (one,) = (1e6 * best_seconds(partial(advance, count)) / count for count in (length, 1))
        print(f"{type(stream).__name__}: {many:.2f} us a step in chunks, {one:.0f} us for one alone")


def report_threads(threads: int) -> None:
    model = dense_model(33)
    sequences = Sequences(np.split(model.sample(200_000, seed=0).symbols, 200))
    for name, run in {
        "Baum-Welch": partial(model.fit, sequences, max_iterations=5),
        "genetic search": partial(genetic_search, model, sequences, population=10, generations=2, seed=0),
    }.items():
        alone, shared = best_seconds(run, partial(run, threads=threads), clock=time.perf_counter)
        print(f"{name} on {threads} threads: {alone / shared:.1f}x one thread, by the wall clock")


@click.command(help=__doc__)
@click.option("--threads", default=2, show_default=True, help="For the separate report on threads.")
def main(threads: int) -> None:
    threadpool_limits(1)
    logging.getLogger("hmmlearn").setLevel(logging.ERROR)
    report_table(dense_model, SHAPES)
    report_table(one_way_model, {"one way, 20,000 steps": (1, 20_000)})
    report_streams()
    report_threads(threads)


if __name__ == "__main__":
    main()
