from streamhmm.home import HOUR, UNKNOWN, Episode, Label
from streamhmm.labelling import choose_questions


def hourly(*episodes):
    return [Episode(n * HOUR, (n + 1) * HOUR, *episode) for n, episode in enumerate(episodes)]


def test_doubt_comes_first_but_the_questions_vary():
    episodes = hourly(("cooking", 0.55), ("cooking", 0.5), ("away", 0.7), ("sleeping", 0.99))
    assert choose_questions(episodes, [], 3) == [episodes[1], episodes[2], episodes[0]]


def test_an_activity_with_many_labels_waits_for_one_with_none():
    episodes = hourly(("cooking", 0.6), ("away", 0.8))
    labels = [Label(-n - 1, -n, "cooking") for n in reversed(range(9))]
    assert choose_questions(episodes, labels, 1) == [episodes[1]]


def test_nothing_is_asked_that_is_labelled_unknown_unfinished_or_sure_and_taught():
    episodes = hourly(("cooking", 0.5), (UNKNOWN, 0), ("away", 0.99))
    labels = [Label(-n - 1, -n, "away") for n in (2, 1, 0)] + [Label(0, HOUR, "cooking")]
    assert choose_questions([*episodes, Episode(3 * HOUR, None, "idle", 0.4)], labels, 5) == []
