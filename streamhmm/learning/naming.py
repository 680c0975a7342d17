"""Decides which activities a model has, and what the user's own names mean."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from streamhmm.errors import UserError
from streamhmm.home import BuiltIn, Label
from streamhmm.learning.diary import UNTOLD, Diary
from streamhmm.learning.recording import Recording
from streamhmm.recognition import STEP, Model, day_one_model, replay

MAX_ACTIVITIES = 80  # training's time grows with the square, and states are numbered in a byte
COVERS = 0.6  # of a name's time that the day-one model must give to one activity, for it to mean that
COMPLETE = 0.8  # of the time that a diary must tell, for activities that it never names to be dropped

_BUILT_IN = {meaning.value: meaning for meaning in BuiltIn}
# The first that is found at the start of one of a name's words decides.
_WORDS = {
    None: "dishes|clean|laundry|medic|pill|enter|arriv|return|wake|trash|rubbish|bins|work out"
    "|(make|change|leave|out of) bed",
    BuiltIn.TOILETING: r"toilet|wc\b|loo\b",
    BuiltIn.SHOWERING: r"shower|bath\b|bathe|bathing",
    BuiltIn.GROOMING: "groom|teeth|shav|hygiene",
    BuiltIn.SLEEPING: r"sleep|asleep|bed\b|bedtime|nap\b|napping|siesta",
    BuiltIn.AWAY: r"away|leav|out\b|outing|outside",
    BuiltIn.COOKING: "cook|meal|breakfast|lunch|dinner|supper|snack|drink",
    BuiltIn.RELAXING: r"relax|tv\b|television",
}
# One of these is only part of what it means: a nap does not stand for the night's sleep.
_PARTS = re.compile(r"\b(nap|napping|siesta|breakfast|lunch|dinner|supper|snack|drink|tea|coffee)\b")


def choose_activities(
    start: Model, labels: Sequence[Label], recording: Recording, *, may_drop: bool
) -> dict[str, BuiltIn | None]:
    """The starting model's activities and the labels', with their meanings. `idle` is always the last.

    With `may_drop`, a complete diary does away with the built-in activities that it never names.
    """
    named = sorted({label.activity for label in labels})
    activities = {name: start.meanings.get(name) for name in start.activities}
    if new := [name for name in named if name not in activities]:
        activities |= _meanings(new, labels, recording)
    complete = may_drop and _is_complete(Diary(labels, named), recording)
    for name in _BUILT_IN.keys() - named:
        if name in activities and (_is_replaced(name, activities) or (complete and name != BuiltIn.IDLE)):
            del activities[name]
    if len(activities) > MAX_ACTIVITIES:
        raise UserError(
            f"the labels make {len(activities)} activities, and a model can have {MAX_ACTIVITIES}"
        )
    return dict(sorted(activities.items(), key=lambda item: item[1] is BuiltIn.IDLE))


def _is_complete(diary: Diary, recording: Recording) -> bool:
    told = diary.at((recording.steps + 0.5) * STEP) != UNTOLD
    # One label can cover most of the time, such as a holiday's, but not most of what happened.
    is_eventful = 2 * told[recording.stirred].sum() >= recording.stirred.sum()
    return bool(len(told) > 24 * 60 and told.mean() >= COMPLETE and is_eventful)


def _is_replaced(built_in: str, activities: Mapping[str, BuiltIn | None]) -> bool:
    own = [name for name, meaning in activities.items() if meaning == built_in and name != built_in]
    parts = sum(bool(_PARTS.search(_spaced(name))) for name in own)
    return len(own) > parts or (parts > 1 and built_in == BuiltIn.COOKING)


def _meanings(
    names: Sequence[str], labels: Sequence[Label], recording: Recording
) -> dict[str, BuiltIn | None]:
    """As configured, else as the name says, else what the day-one model makes of the labelled time."""
    meanings: dict[str, BuiltIn | None] = {}
    for name in names:
        said = (meaning for meaning, words in _WORDS.items() if re.search(rf"\b({words})", _spaced(name)))
        if meaning := recording.home.meanings.get(name) or _BUILT_IN.get(name):
            meanings[name] = meaning
        elif found := list(said):
            meanings[name] = found[0]
    if unclear := [name for name in names if name not in meanings]:
        meanings |= _observed_meanings(unclear, labels, recording)
    return {name: meanings[name] for name in names}


def _observed_meanings(
    names: Sequence[str], labels: Sequence[Label], recording: Recording
) -> dict[str, BuiltIn | None]:
    model = day_one_model(recording.home)
    times = (recording.steps + 0.5) * STEP
    told = Diary(labels, names).at(times)
    seen = Diary(replay(model, recording.home, recording.tape.play()), model.activities).at(times)
    meanings: dict[str, BuiltIn | None] = {}
    for number, name in enumerate(names):
        counts = np.bincount(seen[(told == number) & (seen != UNTOLD)], minlength=1)
        likeliest = model.meanings[model.activities[counts.argmax()]]
        covered = counts.max() > COVERS * counts.sum() and likeliest is not BuiltIn.IDLE
        meanings[name] = likeliest if covered else None
    return meanings


def _spaced(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_\d]+", " ", name).lower()
