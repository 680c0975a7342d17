"""The first half of a turn: what arrived is decoded, weighed and journalled."""

import logging
from dataclasses import dataclass
from functools import partial

from pydantic import TypeAdapter, ValidationError

from streamhmm.adapters import Decoder, Malformed
from streamhmm.config import Config
from streamhmm.daemon.intake.clocks import Machine
from streamhmm.daemon.intake.intake import Intake, IntakeState
from streamhmm.daemon.intake.track import Settings
from streamhmm.home import Reading, SourceStatus
from streamhmm.storage.database import Database
from streamhmm.storage.documents import Documents
from streamhmm.storage.journal import Entry, Journal
from streamhmm.transports.source import LinkChange, Message

log = logging.getLogger(__name__)

DOCUMENT = "checkpoint/intake"
RESENT_ROWS = 4096  # far more than can be committed while their acknowledgements are still in transit


@dataclass
class _Checkpoint:
    journal_id: int
    state: IntakeState


_FORMAT = TypeAdapter(_Checkpoint)


class Listening:
    def __init__(self, config: Config, database: Database, decoder: Decoder, machine: Machine) -> None:
        self.sources: dict[str, SourceStatus] = {}
        self._decoder = decoder
        self._documents = Documents(database)
        self._journal = Journal(database, config.home)
        self._on_event_clock = config.clock == "events"
        self._receipts: set[int] = set()
        self._told: dict[str, set[str]] = {}  # each cause of an outage is logged once
        self._unwritten: list[Entry] = []
        checkpoint = self._load_checkpoint(config, machine)
        settings = {
            name: Settings(
                decoder.source_of(name),
                sensor.invert,
                sensor.debounce,
                partial(decoder.auto_off, name),
                decoder.expire_after(name),
            )
            for name, sensor in config.sensors.items()
        }
        self.intake = Intake(settings, checkpoint.state, machine, on_event_clock=self._on_event_clock)
        self.intake.recall(self._journal.entries_after(checkpoint.journal_id))

    def note_link(self, source: str, change: LinkChange) -> None:
        known = self.sources.get(source)
        if change.up:
            self._told.pop(source, None)
        if change.detail not in (told := self._told.setdefault(source, set())):
            told.add(change.detail)
            log.log(logging.INFO if change.up else logging.WARNING, "%s: %s", source, change.detail)
        if known is None or known.up != change.up:
            self.intake.link(source, change.up)
        self.sources = {**self.sources, source: SourceStatus(*change)}
        if change.up and self._on_event_clock:
            self._receipts = self._journal.latest_receipts(RESENT_ROWS)

    def hear(self, source: str, message: Message) -> None:
        if message.resent and message.receipt in self._receipts:
            return
        try:
            reports = self._decoder.decode(source, message.topic, message.payload)
        except Malformed as error:
            self.intake.drop("malformed", f"{message.topic or source}: {error}")
        else:
            self.intake.take(message, reports)

    def collect(self) -> list[Reading]:
        """The readings since the last call. `write_journal` stores them."""
        entries = self.intake.collect()
        self._unwritten += entries
        return [entry.reading for entry in entries]

    def write_journal(self) -> None:
        if self._unwritten:
            self._journal.append(self._unwritten)
            self._unwritten = []

    def write_checkpoint(self) -> None:
        content = _FORMAT.dump_json(_Checkpoint(self._journal.last_id(), self.intake.state))
        self._documents.put(DOCUMENT, content)
        self.intake.needs_storing = False

    def _load_checkpoint(self, config: Config, machine: Machine) -> _Checkpoint:
        if content := self._documents.get(DOCUMENT):
            try:
                checkpoint = _FORMAT.validate_json(content)
            except ValidationError:
                log.warning("The sensors' last levels could not be read; each counts as off until it speaks.")
            else:
                names, state = config.home.current_names, checkpoint.state
                state.sensors = {names.get(name, name): memory for name, memory in state.sensors.items()}
                return checkpoint
        state = IntakeState()
        if not self._on_event_clock and (span := self._journal.span()):
            state.clock.now = min(span[1], machine.time())  # so that the time since then is an outage
        return _Checkpoint(self._journal.last_id(), state)
