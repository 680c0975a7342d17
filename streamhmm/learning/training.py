"""From readings and labels to a model."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from streamhmm.home import DAY, BuiltIn, Home, Label, Reading
from streamhmm.home.overlaps import overlaps
from streamhmm.learning.baum_welch import fit_probabilities
from streamhmm.learning.descent import fit_network
from streamhmm.learning.diary import UNTOLD, Diary
from streamhmm.learning.examples import draw_examples
from streamhmm.learning.naming import choose_activities
from streamhmm.learning.recording import Recording
from streamhmm.recognition import STEP, Model, day_one_model, replay
from streamhmm.recognition.adapting import adapt
from streamhmm.recognition.filtering import Filtering
from streamhmm.recognition.packing import Array
from streamhmm.recognition.stepper import Block, Stepper

log = logging.getLogger(__name__)

LEAST_DAYS, LEAST_EPISODES = 3, 4  # for classifiers
OLDEST_LABEL_WORTH = 0.3  # labels are too scarce to be forgotten


def train(
    readings: Iterable[Reading],
    labels: Sequence[Label],
    home: Home,
    *,
    start: Model | None = None,
    half_life_days: float | None = None,
    excerpts: bool = False,
) -> Model:
    """Labels must not overlap, and time that they leave out is unknown. The result is deterministic.

    `start` takes the day-one model's place: it keeps its names, and whatever the new data does not overturn.
    With `half_life_days`, a day counts half as much as one that is that much more recent.
    `excerpts` are no fair sample of the days, so only a new name may change the start's classifiers.
    """
    recording = Recording(readings, home)
    base = adapt(start, home) if start else day_one_model(home)
    prior = adapt(base, home, choose_activities(base, labels, recording, may_drop=start is None))
    if not len(recording.steps):
        log.warning("There are no events from an available sensor, so nothing was learned.")
        return prior
    diary = Diary(labels, prior.activities)
    told = diary.at((recording.steps + 0.5) * STEP) != UNTOLD
    first, last = recording.steps[0] * STEP, (recording.steps[-1] + 1) * STEP
    if labels and not any(label.end > first and label.start < last for label in labels):
        log.warning("No label falls within the events' time. Check that both files use the same time zone.")
    weights = _recency(recording.steps, told, half_life_days)
    model = fit_probabilities(prior, recording, diary, weights)
    if model.live and not told.any():
        return model  # its own answers would teach the classifiers nothing new
    is_unfair = excerpts and model.live is not None
    if is_unfair and model.activities == base.activities:
        return model
    guessed = _sure_answers(model, recording)
    if not (model.live or _shows_a_routine(model, recording, diary, guessed)):
        return model
    live, hindsight = (
        fit_network(
            draw_examples(recording, diary, guessed, weights, hindsight), len(model.activities), earlier
        )
        for earlier, hindsight in ((model.live, False), (model.hindsight, True))
    )
    labelled = model.labelled if is_unfair else max(model.labelled, float(told.mean()))
    return replace(model, live=live, hindsight=hindsight, labelled=labelled)


def log_likelihood(model: Model, home: Home, readings: Iterable[Reading]) -> float:
    """How well the model's probabilities predict the readings, per observed step. 0 if there are none."""
    filtering, count = Filtering(adapt(replace(model, live=None), home), hindsight=False), 0
    for block in Stepper(list(home.sensors)).advance(readings):
        if isinstance(block, Block):
            count += len(filtering.filter.advance(filtering.score(block, len(block.steps))[0]))
    return filtering.filter.log_likelihood / max(count, 1)


def _sure_answers(model: Model, recording: Recording) -> Diary:
    """The model's answers, but for those that it would take back with a day's hindsight."""
    prompt, patient = (
        replay(model, recording.home, recording.tape.play(), patient=patient) for patient in (False, True)
    )
    pieces = overlaps([Label(start, end, activity) for start, end, activity, *_ in prompt if end], patient)
    return Diary((piece for piece, activity in pieces if piece.activity == activity), model.activities)


def _shows_a_routine(model: Model, recording: Recording, *diaries: Diary) -> bool:
    """A classifier rules out what it has never seen, which must not be sleeping or going out."""
    episodes = np.concatenate([diary.activities for diary in diaries])
    vital = [
        numbers for meaning in (BuiltIn.SLEEPING, BuiltIn.AWAY) if (numbers := model.numbers_of(meaning))
    ]
    enough = all(np.isin(episodes, numbers).sum() >= LEAST_EPISODES for numbers in vital)
    return enough and len(recording.steps) * STEP >= LEAST_DAYS * DAY


def _recency(steps: Array, told: Array, half_life_days: float | None) -> Array:
    gap_days = np.diff(steps, prepend=steps[0]) * STEP / DAY
    # No one gap counts for more than a halving, or a row with a wild date would outweigh all before it.
    halvings = (gap_days / (half_life_days or np.inf)).clip(max=1).cumsum()
    return np.asarray(np.maximum(0.5 ** (halvings[-1] - halvings), OLDEST_LABEL_WORTH * told + 1e-6))
