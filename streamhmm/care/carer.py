# cython: infer_types=True
"""Watches over one home: the daemon, `replay --alerts` and the benchmarks all drive this object."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from math import inf

from streamhmm.care.checks.base import Check
from streamhmm.care.checks.bathroom import LongBathroomVisit
from streamhmm.care.checks.bed import LongBedExit, StillInBed
from streamhmm.care.checks.doors import FridgeUnused, LeftOpen, NightExit
from streamhmm.care.checks.equipment import LowBattery, Outage, SensorSilent, SensorStuck
from streamhmm.care.checks.inactivity import Inactivity
from streamhmm.care.checks.slow_change import SlowChange
from streamhmm.care.checks.unusual_day import DayJudge, UnusualDay
from streamhmm.care.facts import Facts, News
from streamhmm.care.memory import Memory
from streamhmm.config.alerts import AlertsConfig
from streamhmm.home import BuiltIn, Episode, Home, Reading, SensorStatus, day_bounds
from streamhmm.home.alerts import Alert, AlertKind, Silence


class Carer:
    """Alerts depend only on the readings: not on how they are chunked, or on how often `now` is passed."""

    def __init__(
        self,
        home: Home,
        settings: AlertsConfig,
        judge: DayJudge,
        memory: Memory,
        active: Sequence[Alert] = (),
    ) -> None:
        self.memory = memory
        self.facts = facts = Facts(home, memory.knowledge)
        limits = settings.limits
        self._off = set(settings.off if settings.enabled else AlertKind)
        self._silences: Sequence[Silence] = ()
        self._inactivity = Inactivity(facts, limits)
        self._battery = LowBattery(facts, limits)
        self._slow_change = SlowChange(facts, limits, memory.diary)
        self._checks: list[Check] = [  # at the same moment, they are asked in this order
            Outage(facts, limits),
            self._battery,
            SensorStuck(facts, limits),
            SensorSilent(facts, limits),
            self._inactivity,
            StillInBed(facts, limits),
            LongBedExit(facts, limits),
            LongBathroomVisit(facts, limits),
            NightExit(facts, limits),
            LeftOpen(facts, limits),
            FridgeUnused(facts, limits),
            UnusualDay(facts, limits, judge),
            self._slow_change,
        ]
        for check in self._checks:
            check.resume([alert for alert in active if alert.kind is check.kind], home.current_names)
        self._due = inf  # the earliest of the checks'
        self._unwoken: list[Check] = []  # those that have looked since the last event
        self._look_now(self._checks)

    @property
    def active(self) -> list[Alert]:
        return sorted(alert for check in self._checks for alert in check.raised.values())

    def observe(
        self,
        readings: Iterable[Reading],
        episodes: Sequence[Episode],
        meanings: Mapping[str, BuiltIn],
        now: float | None = None,
    ) -> list[Alert]:
        """Take readings in time order, then move the clock to `now`. Returns what was raised or cleared."""
        if episodes:
            self.memory.diary.write(episodes, meanings)
        changes: list[Alert] = []
        for time, sensor, state in readings:
            time = self._advance(time, changes)
            news = self.facts.take(time, sensor, state)
            if news is News.EVENT:
                if self._unwoken:
                    self._wake(time)
            elif news is News.AVAILABILITY:
                self._look_now(self._checks)
        if (until := self.memory.clock if now is None else now) is not None:
            self._advance(until, changes)
        return changes

    def heed(self, silences: Sequence[Silence], skipped: Iterable[date]) -> None:
        """Replace the snoozes and pauses, and the dates not to be learned from."""
        self._silences = silences
        pauses = [(each.start, each.end) for each in silences if each.kind is None]
        self.facts.experience.skip([*pauses, *(day_bounds(day, self.facts.clock.zone) for day in skipped)])
        self._look_now(self._checks)

    def read_batteries(self, sensors: Mapping[str, SensorStatus]) -> None:
        if self._battery.read(sensors):
            self._look_now([self._battery])

    def pin_baseline(self) -> None:
        self._slow_change.pin()
        self._look_now([self._slow_change])

    def _advance(self, time: float, changes: list[Alert]) -> float:
        if self.memory.clock is None:
            self.memory.clock = self.facts.marks.watched_since = time
            self._look_now(self._checks)
        self.memory.clock = clock = max(time, self.memory.clock)
        while self._due <= clock:
            now, life = self._due, self.facts.marks.life
            for check in self._checks:
                if check.due <= now:
                    changes += self._review(check, now)
            if self.facts.marks.life < life:  # what passed for life was a stuck sensor
                self._inactivity.due = now
            self._due = min([check.due for check in self._checks])
        return clock

    def _look_now(self, checks: Iterable[Check]) -> None:
        if (clock := self.memory.clock) is not None:
            for check in checks:
                check.due = self._due = clock

    def _wake(self, time: float) -> None:
        for check in self._unwoken:
            check.wake(time)
            self._due = min(self._due, check.due)
        self._unwoken.clear()

    def _review(self, check: Check, now: float) -> list[Alert]:
        check.due = inf
        if check not in self._unwoken:
            self._unwoken.append(check)
        concerns = dict(check.concerns(now))
        if not (concerns or check.raised):
            return []
        silenced = self._is_silenced(check, now)
        changes = [
            check.clear(subject, now, silenced)
            for subject in list(check.raised)
            if silenced or subject not in concerns
        ]
        # Once they have heard that there is no sign of life, its consequences are no news.
        is_no_news = check.kind.about_person and check is not self._inactivity and self._inactivity.is_known
        if not (silenced or is_no_news):
            for subject, message in concerns.items():
                if subject not in check.raised:
                    check.raised[subject] = Alert(now, check.kind, message, subject)
                    changes.append(check.raised[subject])
        return changes

    def _is_silenced(self, check: Check, now: float) -> str:
        """Why it is, if it is. The check will look again when that changes."""
        if check.kind in self._off:
            return "This kind of alert is switched off."
        for silence in self._silences:
            begun = silence.applies_to(check.kind) and check.reached(silence.start, now)
            if begun and not check.reached(silence.end, now):
                return f"{'Snoozed' if silence.kind else 'Paused'} by request."
        return ""
