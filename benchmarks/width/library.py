"""The public functions of streamhmm.hmm, with a state for each activity and a symbol for each sensor."""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from benchmarks.timing import Cost, best_seconds
from benchmarks.width.sizes import Subject
from streamhmm import hmm
from streamhmm.home import DAY, MINUTE, BuiltIn

STEPS_A_DAY = DAY // MINUTE


def costs(subject: Subject) -> Iterator[tuple[str, Cost]]:
    """The memory is what a call allocates, its result included."""
    for name, call in _calls(len(subject.simulation.home.sensors), subject.simulation.days).items():
        if not subject.wants(name):
            continue
        tracemalloc.start()
        call()
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        yield name, (best_seconds(call).item(), peak / 2**20)


def _calls(sensors: int, count: int) -> dict[str, Callable[[], object]]:
    """The free functions are timed through the methods, which only prepare the steps and call them."""
    models = [hmm.CategoricalHMM.uniform(len(BuiltIn), sensors).randomised(seed) for seed in range(3)]
    model, library = models[0], hmm.ModelLibrary(models)
    states, symbols = model.sample(count * STEPS_A_DAY, seed=0)
    days = np.split(symbols, count)

    def day_by_day(stream: hmm.OnlineFilter | hmm.WindowedViterbi) -> None:
        for day in days:
            stream.advance(model.steps(day))

    def match_day_by_day() -> None:
        stream = hmm.OnlineLibrary(library)
        for day in days:
            stream.advance(day)
            stream.match()

    methods = "log_likelihood", "forward", "backward", "filter", "smooth", "viterbi"
    return {
        **{f"`{name}`": partial(getattr(model, name), symbols) for name in methods},
        "`expectations`": lambda: hmm.expectations(model.dynamics, model.steps(symbols)),
        "`fit`, 5 iterations": partial(model.fit, days, max_iterations=5, tolerance=0),
        "`genetic_search`, 4 models for 2 generations": partial(
            hmm.genetic_search, model, days, population=4, generations=2, seed=0
        ),
        "`sample`": partial(model.sample, len(symbols), seed=0),
        "`Sequences`": partial(hmm.Sequences, days),
        "`OnlineFilter`, by days": lambda: day_by_day(hmm.OnlineFilter(model.dynamics)),
        "`WindowedViterbi`, by days": lambda: day_by_day(hmm.WindowedViterbi(model.dynamics, max_lag=15)),
        "`ModelLibrary.match`, 3 models": partial(library.match, symbols),
        "`OnlineLibrary`, by days": match_day_by_day,
        "`count_transitions`": partial(hmm.count_transitions, [states], model.states),
        "`MarkovChain.estimate`": partial(hmm.MarkovChain.estimate, [states], model.states),
        "`MarkovChain.predict`": partial(model.chain.predict, len(symbols)),
        "`MarkovChain.stationary`": model.chain.stationary,
    }
