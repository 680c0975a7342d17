"""How the benchmarks measure: by processor time, which a busy machine disturbs least."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from time import process_time

import numpy as np

SECONDS_PER_TIMING = 0.3
# Linux counts what a child inherits towards its peak memory, so a small process in between starts it.
MEASURE = """import os, subprocess, sys
*_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
sys.exit(bool(status))"""

Call = Callable[[], object]
Cost = tuple[float, float]  # seconds of CPU, and peak megabytes


def cpu_seconds(work: Call) -> float:
    start = process_time()
    work()
    return process_time() - start


def best_seconds(*calls: Call, clock: Callable[[], float] = process_time) -> np.ndarray:
    """The least time of each. They take turns, so that a busy moment slows them alike."""
    best, rounds, total = np.full(len(calls), np.inf), 0, 0.0
    while total < SECONDS_PER_TIMING or (rounds < 5 and total < 2):
        for at, call in enumerate(calls):
            began = clock()
            call()
            seconds = clock() - began
            best[at], total = min(best[at], seconds), total + seconds
        rounds += 1
    return best


def command_cost(*arguments: str | Path, folder: Path | None = None) -> Cost:
    command = [sys.executable, "-c", MEASURE, sys.executable, "-m", "streamhmm", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    seconds, megabytes = map(float, done.stdout.split())
    return seconds, megabytes
