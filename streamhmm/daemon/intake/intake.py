"""Turns reports, outages and passing time into journal entries. Does no I/O."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import inf

from streamhmm.daemon.intake.clocks import Age, ClockState, EventClock, Machine, SystemClock, usable
from streamhmm.daemon.intake.track import Memory, Settings, Track
from streamhmm.home import DAY, Report, SensorStatus, State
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
        self._leavers = [name for name in state.sensors if name not in sensors]
        state.sensors = {name: state.sensors.get(name, Memory()) for name in sensors}
        self._tracks = {
            name: Track(settings, state.sensors[name], partial(self._write, name))
            for name, settings in sensors.items()
        }
        self._links: dict[str, bool] = {}  # whether each source is up, once it has been tried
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
        before, leap = self.now, self._clock.tick()
        self._call_roll()
        if leap:
            self._link(self._tracks.values(), is_up=False, time=leap.start)
            self._fire_timers()
            listening = (t for t in self._tracks.values() if self._links.get(t.settings.source))
            self._link(listening, is_up=True, time=leap.end)
        self._fire_timers()
        if before and self.now and before // DAY < self.now // DAY and not leap:
            self._restate_outages(self.now)

    def link(self, source: str, is_up: bool) -> None:
        self._links[source] = is_up
        if self.now is None:
            return
        tracks = [track for track in self._tracks.values() if track.settings.source == source]
        if not self._on_event_clock:
            self._link(tracks, is_up, self.now)
        elif is_up:
            self._link((t for t in tracks if t.memory.journalled is State.UNAVAILABLE), is_up, self.now)

    def suspend(self) -> None:
        """Nobody is listening, from the last moment known until each source is up again."""
        self._call_roll()
        if self.now is not None and not self._on_event_clock:
            self._link(self._tracks.values(), is_up=False, time=self.now)

    def take(self, message: Message, reports: Sequence[Report]) -> None:
        for report in reports:
            track, stamp, before = self._tracks[report.sensor], usable(report.time), self.now
            age = self._clock.place(report.sensor, stamp, track.memory.newest_stamp, message.backlog)
            if self.now is None:
                if report.on is not None or report.available is False:  # a mere greeting is no loss
                    self.drop("without a time", 'with clock = "events", the first message needs a likely one')
            elif age is Age.SUPERSEDED:
                self.drop("out of order", f"{report.sensor} had reported something later")
            else:
                if self.now != before:
                    self._catch_up(before or self.now)
                is_live = age is Age.FRESH and not message.retained
                track.memory.newest_stamp = stamp or track.memory.newest_stamp
                self._apply(track, report, self.now, is_live, message.receipt)
                # `recall` takes each row for a live change, dated as the row is.
                is_as_recalled = is_live and not report.snapshot and stamp == self.now
                self.needs_storing |= self._on_event_clock and not is_as_recalled

    def drop(self, cause: str, example: str) -> None:
        self.state.drops[cause] += 1
        # Once, and then ever more rarely, so that a flood cannot fill the log.
        if (count := self.state.drops[cause]) in (1, 100, 10_000, 1_000_000):
            log.warning("Dropped a message (%s; %d so far): %s", cause, count, example)

    def statuses(self) -> dict[str, SensorStatus]:
        return {name: _status(track) for name, track in self._tracks.items()}

    def _call_roll(self) -> None:
        """Journal the sensors that have joined or left the configuration."""
        if self.now is None or not (self._newcomers or self._leavers):
            return
        # Off goes without saying, except after imported history, which ends in an outage.
        for name in self._newcomers:
            self._write(name, self.now, State.OFF)
        for name in self._leavers:
            self._write(name, self.now, State.UNAVAILABLE)
        self._newcomers, self._leavers, self.needs_storing = [], [], True

    def _restate_outages(self, now: float) -> None:
        """A sensor that stays dead must not pass for a quiet one once its last row is old or forgotten."""
        for name, memory in self.state.sensors.items():
            if memory.journalled is State.UNAVAILABLE:
                self._write(name, now, State.UNAVAILABLE)

    def _catch_up(self, before: float) -> None:
        """A payload has moved the clock. Only so does time pass for a source that is down."""
        self._call_roll()
        if not all(self._links.values()):
            lost = (t for t in self._tracks.values() if not self._links.get(t.settings.source, True))
            self._link((track for track in lost if track.source_is_up), is_up=False, time=before)
        self._fire_timers()

    def _apply(self, track: Track, report: Report, now: float, is_live: bool, receipt: int | None) -> None:
        written, was_plain, self._receipt = len(self._entries), track.is_plain, receipt
        track.take(report, now, is_live)
        self._next_timer = min(self._next_timer, track.next_timer)
        if track.is_babbling:
            self.drop("babbling", f"{report.sensor} changes too often to be believed")
        elif self._on_event_clock and len(self._entries) == written:
            self._write(report.sensor, now, track.memory.journalled)  # a repeat moves the clock
        self._receipt = None
        self.needs_storing |= not ((was_plain and track.is_plain) or track.is_babbling)

    def _link(self, tracks: Iterable[Track], is_up: bool, time: float) -> None:
        for track in tracks:
            track.link(is_up, time)
            self._next_timer, self.needs_storing = -inf, True

    def _fire_timers(self) -> None:
        while self.now is not None and self._next_timer <= self.now:
            first = min(self._tracks.values(), key=lambda track: track.next_timer)
            self._next_timer = first.next_timer
            if self._next_timer <= self.now:
                first.fire_timer()
                self.needs_storing |= self._on_event_clock or not first.is_plain

    def _write(self, sensor: str, time: float, state: State) -> None:
        self._floor = max(self._floor, round(time, 3))
        invert = sensor in self._tracks and self._tracks[sensor].settings.invert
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
