"""Whether the episodes that the page asks about teach more than as many picked at random.

python -m benchmarks.web.questions

A simulated resident answers four questions every other day for eight days, each with what they mostly did
in that episode. The model trained on those answers is scored on the next two weeks.
"""

from collections import Counter
from random import Random
from statistics import mean, stdev

from streamhmm.evaluation.scores import score
from streamhmm.home import Label
from streamhmm.home.overlaps import overlaps
from streamhmm.labelling import choose_questions
from streamhmm.learning import train
from streamhmm.recognition import day_one_model, replay
from streamhmm.simulation import BUSY, COUPLE, FLAT, simulate

TAUGHT_DAYS, SCORED_DAYS, QUESTIONS, SEEDS = 8, 14, 4, 6
PICKERS = {
    "no labels": lambda episodes, labels, chance: [],
    "at random": lambda episodes, labels, chance: chance.sample(episodes, QUESTIONS),
    "as the page asks": lambda episodes, labels, chance: choose_questions(episodes, labels, QUESTIONS),
}


def answer(episode, truth):
    seconds = Counter()
    for part, _ in overlaps(truth, [episode]):
        seconds[part.activity] += part.end - part.start
    return Label(episode.start, episode.end, max(seconds, key=seconds.get))


def f1_after_teaching(simulation, pick):
    home, cut, labels = simulation.home, simulation.midnight(TAUGHT_DAYS), []
    past = [reading for reading in simulation.readings if reading.time < cut]
    episodes, chance = list(replay(day_one_model(home), home, past)), Random(simulation.seed)
    for day in range(0, TAUGHT_DAYS, 2):
        recent = [
            each for each in episodes if simulation.midnight(day) <= each.start < simulation.midnight(day + 2)
        ]
        labels = sorted(
            [*labels, *(answer(each, simulation.labels) for each in pick(recent, labels, chance))]
        )
    recognised = replay(train(past, labels, home), home, simulation.readings)
    return score([label for label in simulation.labels if label.start >= cut], recognised).mean_f1


if __name__ == "__main__":
    homes = [
        simulate(each, TAUGHT_DAYS + SCORED_DAYS, seed)
        for each in (FLAT, COUPLE, BUSY)
        for seed in range(SEEDS)
    ]
    scores = {name: [f1_after_teaching(home, pick) for home in homes] for name, pick in PICKERS.items()}
    for name, values in scores.items():
        print(f"{name:18}mean f1 {mean(values):.3f}")
    gains = [
        asked - random for asked, random in zip(scores["as the page asks"], scores["at random"], strict=True)
    ]
    print(f"gain over random: {mean(gains):+.3f}, standard error {stdev(gains) / len(gains) ** 0.5:.3f}")
