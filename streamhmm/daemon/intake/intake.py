"""Turns reports, outages and passing time into journal entries. Does no I/O."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import inf

from streamhmm.daemon.intake.clocks import Age, ClockState, EventClock, Machine, SystemClock
from streamhmm.daemon.intake.track import Memory, Settings, Track
from streamhmm.home import Report, SensorStatus, State
from streamhmm.storage.journal import Entry
from streamhmm.transports.source import Message

log = logging.getLogger(__name__)


@dataclass
class IntakeState:
    clock: ClockState = field(default_factory=ClockState)
    sensors: dict[str, Memory] = field(default_factory=dict)
    drops: Counter[str] = field(default_factory=Counter)


class Intake:
    def __init__(
        self, sensors: Mapping[str, Settings], state: IntakeState, machine: Machine, *, on_event_clock: bool
    ) -> None:
        self.state = state
        self.needs_storing = False  # it holds something that the journal alone would not bring back
        self._machine = machine
        self._on_event_clock = on_event_clock
        self._clock = (EventClock if on_event_clock else SystemClock)(state.clock, machine)
        self._newcomers = [name for name in sensors if name not in state.sensors or self.now is None]
        state.sensors = {name: state.sensors.get(name, Memory()) for name in sensors}
        self._tracks = {
            name: Track(settings, state.sensors[name], partial(self._write, name))
            for name, settings in sensors.items()
        }
        self._sources_up: set[str] = set()
        self._entries: list[Entry] = []
        self._receipt: int | None = None
        self._next_timer = -inf  # no timer is earlier
        self._floor = state.clock.now or -inf  # no entry may be earlier

    @property
    def now(self) -> float | None:
        return self.state.clock.now

    def collect(self) -> list[Entry]:
        """The entries made since the last call."""
        entries, self._entries = self._entries, []
        self._floor = self.now or -inf
        return entries

    def recall(self, entries: Iterable[Entry]) -> None:
        """Catch up with what was journalled after the state was stored."""
        for entry in entries:
            self._floor = self.state.clock.now = max(self._floor, entry.time)
            if entry.sensor in self._newcomers:
                self._newcomers.remove(entry.sensor)
            if track := self._tracks.get(entry.sensor):
                track.recall(entry.time, entry.value, entry.reading.state)
                if self._on_event_clock:
                    track.memory.newest_stamp = entry.time

    def tick(self) -> None:
        """Follow the system clock, if that is the home's."""
        leap = self._clock.tick()
        self._introduce_newcomers()
        if leap:
            self._link(self._tracks.values(), is_up=False, time=leap.start)
            self._fire_timers()
            listening = (t for t in self._tracks.values() if t.settings.source in self._sources_up)
            self._link(listening, is_up=True, time=leap.end)
            self.needs_storing = True
        self._fire_timers()

    def link(self, source: str, is_up: bool) -> None:
        (self._sources_up.add if is_up else self._sources_up.discard)(source)
        # On the event clock no time passes while a source is away, so there is no outage to record.
        if self.now is not None and not self._on_event_clock:
            self._link((t for t in self._tracks.values() if t.settings.source == source), is_up, self.now)

    def suspend(self) -> None:
        """Nobody is listening, from the last moment known until each source is up again."""
        self._introduce_newcomers()
        for source in {track.settings.source for track in self._tracks.values()}:
            self.link(source, is_up=False)

    def take(self, message: Message, reports: Sequence[Report]) -> None:
        for report in reports:
            track = self._tracks[report.sensor]
            age = self._clock.place(report.sensor, report.time, track.memory.newest_stamp, message.backlog)
            self._introduce_newcomers()
            if self.now is None:
                self.drop("without a time", 'with clock = "events", the first message needs one')
            elif age is Age.SUPERSEDED:
                self.drop("out of order", f"{report.sensor} had reported something later")
            else:
                self._fire_timers()
                self._receipt = message.receipt
                self._apply(track, report, self.now, age is Age.OLD or message.retained or report.snapshot)
                self._receipt = None

    def drop(self, cause: str, example: str) -> None:
        self.state.drops[cause] += 1
        # Once, and then ever more rarely, so that a flood cannot fill the log.
        if (count := self.state.drops[cause]) in (1, 100, 10_000, 1_000_000):
            log.warning("Dropped a message (%s; %d so far): %s", cause, count, example)

    def statuses(self) -> dict[str, SensorStatus]:
        return {name: _status(track) for name, track in self._tracks.items()}

    def _introduce_newcomers(self) -> None:
        """Off goes without saying, except after imported history, which ends in an outage."""
        while self._newcomers and self.now is not None:
            self._write(self._newcomers.pop(0), self.now, State.OFF)

    def _apply(self, track: Track, report: Report, now: float, is_level: bool) -> None:
        memory, written = track.memory, len(self._entries)
        was_reachable, was_held = memory.reachable, track.is_held
        if report.time is not None:
            memory.newest_stamp = report.time
        track.take(report, now, is_level)
        self._next_timer = min(self._next_timer, track.next_timer)
        self.needs_storing |= memory.reachable != was_reachable or track.is_held != was_held
        if track.is_babbling:
            self.drop("babbling", f"{report.sensor} changes too often to be believed")
        elif self._on_event_clock and len(self._entries) == written:
            self._write(report.sensor, now, memory.journalled)  # a repeat moves the clock, so it is history

    def _link(self, tracks: Iterable[Track], is_up: bool, time: float) -> None:
        for track in tracks:
            track.link(is_up, time)
        self._next_timer = -inf

    def _fire_timers(self) -> None:
        while self.now is not None and self._next_timer <= self.now:
            first = min(self._tracks.values(), key=lambda track: track.next_timer)
            self._next_timer = first.next_timer
            if self._next_timer <= self.now:
                first.fire_timer()

    def _write(self, sensor: str, time: float, state: State) -> None:
        self._floor = max(self._floor, round(time, 3))
        invert = self._tracks[sensor].settings.invert
        value = None if state is State.UNAVAILABLE else (state is State.ON) != invert
        self._entries.append(Entry(self._floor, sensor, value, invert, self._machine.time(), self._receipt))


def _status(track: Track) -> SensorStatus:
    known = track.memory
    return SensorStatus(
        known.journalled,
        track.settings.source,
        known.changed,
        known.heard,
        known.battery_percent,
        known.battery_low,
    )
