"""Retrained models, and the decisions that say which is in use.

An id of None stands for the starting model: the configured file, or else the day-one model. The recogniser
is imported only to load a model, so that listing them needs no numpy.
"""

import time
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from streamhmm.config import Config
from streamhmm.errors import UserError
from streamhmm.home import DAY
from streamhmm.storage.database import Database
from streamhmm.storage.labels import Labels
from streamhmm.storage.skips import Skips

if TYPE_CHECKING:
    from streamhmm.recognition import Model

KEPT_LATEST = 10
KEPT_MONTHLY = 12  # besides those, the first model of each of so many months
KEPT_DECISIONS = 1000


class Outcome(StrEnum):
    ADOPTED = "adopted"  # a new model
    KEPT = "kept"  # the candidate failed the gate
    WAITED = "waited"  # nothing was trained
    ROLLED_BACK = "rolled back"
    RESET = "reset"


class Decision(NamedTuple):
    time: float
    outcome: Outcome
    reason: str  # whole sentences
    model_id: int | None  # in use afterwards


class Evidence(NamedTuple):
    """Enough to tell whether there is anything new to learn from."""

    journal_end: float | None
    teaching: int  # a checksum of the labels and the skipped dates; 0 for none


class Models:
    def __init__(self, database: Database) -> None:
        self._database = database

    def current_id(self) -> int | None:
        row = self._database.execute("SELECT model_id FROM decisions ORDER BY id DESC LIMIT 1").fetchone()
        return row[0] if row else None

    def kept(self) -> dict[int, float]:
        """The ids that can be rolled back to, newest first, each with when it was made."""
        return dict(self._database.execute("SELECT id, time FROM models ORDER BY id DESC"))

    def load(self, model_id: int, *, trial: bool = False) -> "Model":
        from streamhmm.recognition import Model

        query = f"SELECT CAST({'trial' if trial else 'content'} AS BLOB) FROM models WHERE id = ?"
        if model_id not in (kept := self.kept()):
            raise UserError(f"there is no model {model_id}; kept: {', '.join(map(str, kept)) or 'none'}")
        try:
            return Model.from_bytes(self._database.execute(query, (model_id,)).fetchone()[0])
        except UserError as error:
            raise UserError(
                f"stored model {model_id} cannot be used, and was left as it is: {error}. "
                "`streamhmm retrain` makes a new one, and `streamhmm models` lists others to roll back to"
            ) from None

    def history(self, limit: int = KEPT_DECISIONS) -> list[Decision]:
        """Newest first."""
        query = "SELECT time, outcome, reason, model_id FROM decisions ORDER BY id DESC LIMIT ?"
        rows = self._database.execute(query, (limit,))
        return [Decision(when, Outcome(outcome), *rest) for when, outcome, *rest in rows]

    def evidence(self) -> Evidence:
        """As it stands now."""
        taught = [*Labels(self._database).between(), *Skips(self._database).all()]
        (journal_end,) = self._database.execute("SELECT max(time) FROM journal").fetchone()
        return Evidence(journal_end, crc32(repr(taught).encode()) if taught else 0)

    def last_change(self) -> tuple[Outcome, Evidence] | None:
        """How the model in use came to be so, and what was known then."""
        query = (
            "SELECT outcome, journal_end, teaching FROM decisions WHERE teaching NOT NULL ORDER BY id DESC"
        )
        row = self._database.execute(query).fetchone()
        return (Outcome(row[0]), Evidence(*row[1:])) if row else None

    def adopt(self, model: "Model", trial: "Model", evidence: Evidence, reason: str, now: float) -> Decision:
        with self._database.transaction():
            cursor = self._database.execute(
                "INSERT INTO models (time, replaced, content, trial) VALUES (?, ?, ?, ?)",
                (now, self.current_id(), model.to_bytes(), trial.to_bytes()),
            )
            self._prune()
            return self._record(Decision(now, Outcome.ADOPTED, reason, cursor.lastrowid), evidence)

    def leave(self, outcome: Outcome, reason: str, now: float) -> Decision:
        """Record why the model in use stays."""
        with self._database.transaction():
            return self._record(Decision(now, outcome, reason, self.current_id()))

    def roll_back(self, model_id: int | None = None) -> Decision:
        """Use that model again; by default, the one that the model in use replaced."""
        with self._database.transaction():
            if model_id is None:
                model_id = self._predecessor()
            if model_id is not None:
                self.load(model_id)  # never hand the daemon one that it cannot read
            return self._switch(Outcome.ROLLED_BACK, model_id)

    def reset(self) -> Decision:
        """Use the starting model again. Stored models are kept."""
        return self._switch(Outcome.RESET, None)

    def _predecessor(self) -> int | None:
        if (current := self.current_id()) is None:
            raise UserError("the starting model is in use, so there is nothing to roll back")
        query = "SELECT max(id) FROM models WHERE id <= (SELECT replaced FROM models WHERE id = ?)"
        predecessor: int | None = self._database.execute(query, (current,)).fetchone()[0]
        return predecessor

    def _switch(self, outcome: Outcome, model_id: int | None) -> Decision:
        reason = f"Went back to {model_name(model_id)}, as asked."
        return self._record(Decision(time.time(), outcome, reason, model_id), self.evidence())

    def _record(self, decision: Decision, evidence: Evidence | None = None) -> Decision:
        with self._database.transaction():
            cursor = self._database.execute(
                "INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                (*decision, *(evidence or (None, None))),
            )
            self._database.execute(
                """DELETE FROM decisions WHERE id <= ? - ?
                   AND id IS NOT (SELECT max(id) FROM decisions WHERE teaching NOT NULL)""",
                (cursor.lastrowid, KEPT_DECISIONS),
            )
        return decision

    def _prune(self) -> None:
        self._database.execute(
            """DELETE FROM models WHERE id IS NOT ?
               AND id NOT IN (SELECT id FROM models ORDER BY id DESC LIMIT ?)
               AND id NOT IN (SELECT min(id) FROM models GROUP BY CAST(time / ? AS INTEGER)
                              ORDER BY 1 DESC LIMIT ?)""",
            (self.current_id(), KEPT_LATEST, 30 * DAY, KEPT_MONTHLY),
        )


def model_name(model_id: int | None) -> str:
    return "the starting model" if model_id is None else f"model {model_id}"


def starting_model(config: Config) -> "Model":
    from streamhmm.recognition import day_one_model, load_model

    return load_model(config.model) if config.model else day_one_model(config.home)


def model_in_use(database: Database, config: Config) -> "tuple[int | None, Model]":
    models = Models(database)
    model_id = models.current_id()
    return model_id, starting_model(config) if model_id is None else models.load(model_id)
