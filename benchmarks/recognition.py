"""Times training and recognition in one process, in CPU seconds, without reading or writing files.

python -m benchmarks.recognition
"""

from collections import deque
from time import process_time

from streamhmm.learning import train
from streamhmm.recognition import Recogniser, day_one_model, replay, replay_live
from streamhmm.simulation import BUSY, MANSION, Household, simulate

SINGLE_READINGS = 10_000


def measure(household: Household, days: int) -> None:
    world = simulate(household, days, seed=3)
    home, readings = world.home, world.readings
    started = process_time()
    trained = train(readings, world.labels, home)
    print(f"{len(home.sensors)} sensors, {days} days: train {process_time() - started:.1f} s")
    for name, model in (("day one", day_one_model(home)), ("trained", trained)):
        print(f"  {name}:", end="")
        for play in (replay, replay_live):
            started = process_time()
            deque(play(model, home, readings), maxlen=0)
            print(f" {play.__name__} {process_time() - started:.2f} s,", end="")
        recogniser, started = Recogniser(model, home), process_time()
        for reading in readings[:SINGLE_READINGS]:
            recogniser.observe([reading])
            recogniser.belief()
        each = (process_time() - started) / SINGLE_READINGS * 1e6
        print(f" a reading and its belief {each:.0f} us, checkpoint {len(recogniser.checkpoint())} bytes")


if __name__ == "__main__":
    measure(BUSY, 365)
    measure(MANSION, 30)
