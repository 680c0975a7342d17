"""Trains a candidate, and decides whether it replaces the model in use.

A trial model learns without the latest days and is judged on them. If it passes, the model that is put to
use learns from those days too. The trial is stored beside it, and stands in for it at later gates: so
neither side of a comparison has seen the days it is judged on.
"""

import logging
from collections.abc import Sequence
from typing import NamedTuple

from streamhmm.config import Config
from streamhmm.errors import UserError
from streamhmm.home import DAY, BuiltIn
from streamhmm.learning import train
from streamhmm.recognition import Model
from streamhmm.retraining.gate import MOST_HELD_OUT, Gate, has_strayed
from streamhmm.retraining.material import Material, Stretch
from streamhmm.storage.database import Database
from streamhmm.storage.models import Decision, Evidence, Models, Outcome, starting_model

log = logging.getLogger(__name__)

HALF_LIFE_DAYS = 21
LEAST_DAYS = 4  # the first and the last are seldom whole
PAUSE_DAYS = 7  # after a roll-back or reset


class _Proposal(NamedTuple):
    outcome: Outcome
    reason: str
    models: tuple[Model, Model] | None = None  # to be put to use, and its trial


def decide(config: Config, database: Database, now: float, *, force: bool = False) -> Decision:
    models = Models(database)
    change, evidence = models.last_change(), models.evidence()
    is_taught = evidence.teaching != (change[1].teaching if change else 0)
    proposal = None if force or is_taught else _pause(change, evidence)
    if proposal is None:
        material = Material(database, config.home, now)
        proposal = _Contest(config, models, material).propose(is_taught=is_taught, force=force)
    with database.transaction():
        if models.last_change() != change:
            proposal = _Proposal(Outcome.KEPT, "The model was changed by hand meanwhile, and that stands.")
        if proposal.models:
            return models.adopt(*proposal.models, evidence, proposal.reason, now)
        return models.leave(proposal.outcome, proposal.reason, now)


def _pause(change: tuple[Outcome, Evidence] | None, evidence: Evidence) -> _Proposal | None:
    """The same evidence would only bring back what the user has just turned down."""
    if change is None or change[0] is Outcome.ADOPTED or change[1].journal_end is None:
        return None
    days_since = ((evidence.journal_end or 0) - change[1].journal_end) / DAY
    if abs(days_since) >= PAUSE_DAYS:
        return None
    return _Proposal(
        Outcome.WAITED,
        f"The model was {change[0]} by hand, so retraining waits for {PAUSE_DAYS} days of new history "
        f"({max(days_since, 0):.0f} so far) or a new label. `streamhmm retrain --force` does not wait.",
    )


def _load_with_trial(models: Models, model_id: int) -> tuple[Model, Model] | None:
    try:
        return models.load(model_id), models.load(model_id, trial=True)
    except UserError as error:
        log.warning("%s", error)
        return None


class _Contest:
    def __init__(self, config: Config, models: Models, material: Material) -> None:
        self._material = material
        model_id = models.current_id()
        stored = None if model_id is None else _load_with_trial(models, model_id)
        # The configured file is promised to be needed only while no model is stored.
        is_file_gone = config.model is not None and not config.model.exists()
        self._start = stored[1] if stored and is_file_gone else starting_model(config)
        self._prior = self._start if config.model else None
        names = {*self._start.activities, *BuiltIn, *(label.activity for label in material.labels)}
        if stored and not names.issuperset(stored[0].activities):
            stored = None  # it learned a name from labels that have since been taken back
        self._must_go = model_id is not None and stored is None
        self._current, self._current_trial = stored or (self._start, self._start)

    def propose(self, *, is_taught: bool, force: bool) -> _Proposal:
        if (days := len(self._material.days)) >= LEAST_DAYS:
            proposal = self._hold_trial(is_taught, force)
        else:
            reason = f"Learning a routine takes {LEAST_DAYS} days with sensor events ({days} so far)."
            proposal = _Proposal(Outcome.WAITED, reason)
        if proposal.models is None and (is_taught or self._must_go):
            proposal = self._from_labels_alone(proposal)
        if proposal.models is None and self._must_go:
            reason = f"{proposal.reason} The old model could not stay, so this is a copy of the starting one."
            return _Proposal(Outcome.ADOPTED, reason, (self._start, self._start))
        return proposal

    def _hold_trial(self, is_taught: bool, force: bool) -> _Proposal:
        material = self._material
        held_out = material.days[-min(len(material.days) // 3 + 1, MOST_HELD_OUT) :]
        trial = self._train(material.everything(until=held_out[0][0]), self._prior)
        gate = Gate(material, held_out)
        new, old, start = (gate.marks(model) for model in (trial, self._current_trial, self._start))
        is_outdated = is_taught and (bool(material.labels) or self._current is not self._start)
        verdict = gate.judge(new, old, start, must_gain=not is_outdated)
        test = f"Tried on the last {len(held_out)} days without having seen them, the new model"
        if not (verdict.passed or force):
            return _Proposal(Outcome.KEPT, f"{test} {verdict.reason}.")
        model = self._train(material.everything(), self._prior)
        if not (force or gate.has_ample_labels) and has_strayed(gate.marks(model), new):
            return _Proposal(Outcome.KEPT, f"{test} passed, but lost its way once it learned from them too.")
        labels = len(material.labels_in(material.everything()))
        source = f"Learned from {len(material.days)} days and {labels or 'no'} label{'s' * (labels != 1)}."
        forced = "" if verdict.passed else " It is used all the same, as asked."
        return _Proposal(Outcome.ADOPTED, f"{source} {test} {verdict.reason}.{forced}", (model, trial))

    def _from_labels_alone(self, refusal: _Proposal) -> _Proposal:
        """No gate stands between users and their own labels."""
        stretches = self._material.around_labels()
        if not self._material.labels_in(stretches):
            return refusal
        # The trial stays the base, or every new label would have all the earlier ones counted again.
        model = self._train(stretches, self._current_trial, excerpts=True)
        reason = f"{refusal.reason} So it learned from your labels alone."
        return _Proposal(Outcome.ADOPTED, reason, (model, self._current_trial))

    def _train(self, stretches: Sequence[Stretch], start: Model | None, *, excerpts: bool = False) -> Model:
        readings, labels = self._material.readings(stretches), self._material.labels_in(stretches)
        home = self._material.home
        return train(readings, labels, home, start=start, half_life_days=HALF_LIFE_DAYS, excerpts=excerpts)
