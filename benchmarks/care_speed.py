"""What care alerts cost, on a simulated year of a busy home.

python -m benchmarks.care_speed [--days 365]
"""

import argparse
from collections import deque
from functools import partial

from benchmarks.timing import cpu_seconds
from streamhmm.care import Carer, Memory, replay_alerts
from streamhmm.config.alerts import AlertsConfig
from streamhmm.home import DAY, HOUR
from streamhmm.recognition import day_one_model, replay
from streamhmm.simulation import BUSY, simulate

QUIET_TURNS = 100_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=365)
    simulation = simulate(BUSY, days=parser.parse_args().days, seed=1)
    home, readings = simulation.home, simulation.readings
    model, end = day_one_model(home), readings[-1].time
    meanings = home.all_meanings(model.meanings)
    episodes = list(replay(model, home, readings))

    def carer(memory: Memory) -> Carer:
        return Carer(home, AlertsConfig(), lambda now: None, memory)

    def live_through(memory: Memory) -> None:
        """Episodes are handed over as time passes, as they are in the daemon."""
        watching, ahead = carer(memory), deque(episodes)
        for reading in readings:
            due = [ahead.popleft()] if ahead and ahead[0].start <= reading.time else []
            watching.observe([reading], due, meanings, reading.time)

    plain = cpu_seconds(lambda: deque(replay(model, home, readings), 0))
    alerts = cpu_seconds(lambda: deque(replay_alerts(model, None, readings), 0))
    print(
        f"{len(readings):,} events: replay {plain:.1f} s, with alerts {alerts:.1f} s ({alerts / plain:.1f}x)"
    )
    memory = Memory()
    print(f"An event on its own: {cpu_seconds(lambda: live_through(memory)) / len(readings) * 1e6:.1f} µs")
    saved = memory.to_bytes()
    print(f"Checkpoint: {len(saved):,} bytes in {cpu_seconds(memory.to_bytes) * 1e3:.1f} ms")

    idle = carer(Memory.from_bytes(saved))
    turns = cpu_seconds(lambda: [idle.observe([], [], {}, end + n) for n in range(QUIET_TURNS)])
    print(f"A quiet turn: {turns / QUIET_TURNS * 1e6:.1f} µs")
    for name, gap in {"12 hours": 12 * HOUR, "100 years": 36500 * DAY}.items():
        left = carer(Memory.from_bytes(saved))
        print(f"A gap of {name}: {cpu_seconds(partial(left.observe, [], [], {}, end + gap)) * 1e3:.1f} ms")


if __name__ == "__main__":
    main()
