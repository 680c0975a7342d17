"""Sensors that are silent, stuck, flat or out of reach."""

from collections.abc import Mapping

from streamhmm.care.checks.base import AS_BEFORE, Check, Concerns, hours
from streamhmm.care.clock import say_length
from streamhmm.care.experience import longest
from streamhmm.care.sensors import BREATHER, Witness
from streamhmm.home import DAY, HOUR, MINUTE, Kind, SensorStatus
from streamhmm.home.alerts import AlertKind

SILENT = 2 * DAY  # of time at home
SILENT_UNPROVEN = 21 * DAY  # for a sensor that has not yet shown how often it is used
PROVING_DAYS = 14
_USED_DAILY = {Kind.BED, Kind.FRIDGE, Kind.TOILET, Kind.MOTION}
CHATTER = 6 * HOUR
TOGETHER = 5 * MINUTE
MAX_NAMES = 5
FRESH_BATTERY = 15  # percent above the limit; a tired battery reads higher on a warm day


class SensorSilent(Check):
    """Counts time at home only: nothing is used during a holiday."""

    kind = AlertKind.SENSOR_SILENT
    outcome = "It reports again."
    clears_at_once = False

    def concerns(self, now: float) -> Concerns:
        home_time = self.facts.trail.home_time(now)
        setting = hours(self.limits.sensor_silent_hours)
        for witness in self.facts.witnesses.values():
            record = witness.record
            rest = home_time - record.used
            if record.fault == self.kind and witness.name in self.raised:
                yield witness.name, AS_BEFORE
            elif rest >= (setting or SILENT) and not record.down_since and witness.kind is not Kind.PRESENCE:
                if not record.fault and (setting or rest >= self._limit(witness, now)):
                    record.fault = self.kind
                if record.fault == self.kind:
                    silent = f"{witness.name} has been silent for {say_length(rest)} at home."
                    yield witness.name, f"{silent} Check its battery, and that it is still in place."

    def _limit(self, witness: Witness, now: float) -> float:
        experience = self.facts.experience
        limit = 3 * longest(experience.before(f"rest {witness.name}", now))
        proven = witness.record.changed and experience.days_before(witness.record.changed) >= PROVING_DAYS
        return limit if proven or witness.kind in _USED_DAILY else max(limit, SILENT_UNPROVEN)


class SensorStuck(Check):
    """On for far too long while life goes on elsewhere, or changing without a breather."""

    kind = AlertKind.SENSOR_STUCK
    outcome = "It behaves again."
    clears_at_once = False

    def concerns(self, now: float) -> Concerns:
        for witness in self.facts.witnesses.values():
            record = witness.record
            if record.down_since and witness.name in self.raised:  # as at every restart
                yield witness.name, AS_BEFORE
            if record.down_since or record.fault not in (None, self.kind):
                continue
            if not record.on and now - record.changed >= BREATHER:
                record.fault = None
            elif self.stands(record.busy_since, witness.name):
                yield witness.name, AS_BEFORE
            elif fault := self._fault(witness):
                record.fault = self.kind
                self.facts.distrust(witness)
                yield witness.name, f"{witness.name} {fault}. It is no sign of life until it behaves again."

    def _fault(self, witness: Witness) -> str:
        record = witness.record
        busy = record.changed - record.busy_since
        if self._is_too_long(busy, witness, "busy", 16 * HOUR if witness.is_bed else CHATTER):
            return f"has been switching on and off without a pause for {say_length(busy)}"
        # Without life elsewhere, a mat that stays on is a matter of the person, not of the sensor.
        held = self.facts.marks.life - record.changed
        if record.on and (witness.is_mat or witness.switches_itself_off):
            least = DAY if witness.is_mat else CHATTER
            if self._is_too_long(held, witness, "on", least):
                return f"has been on for {say_length(held)} while life went on: it is stuck, or needs invert"
        return ""

    def _is_too_long(self, length: float, witness: Witness, topic: str, least: float) -> bool:
        if setting := hours(self.limits.sensor_stuck_hours):
            return length >= setting
        if length < least:
            return False
        earlier = self.facts.experience.before(f"{topic} {witness.name}", witness.record.busy_since)
        return length >= 2 * longest(earlier)


class LowBattery(Check):
    kind = AlertKind.LOW_BATTERY
    outcome = "The battery is good."
    clears_at_once = False
    lead = DAY  # events change nothing here

    def read(self, sensors: Mapping[str, SensorStatus]) -> bool:
        """Take in what the sensors say of their batteries, and say whether that is news."""
        news = False
        for name, witness in self.facts.witnesses.items():
            status, record = sensors[name], witness.record
            percent = status.battery_percent
            if percent is None and status.battery_low is None:
                continue
            limit = self.limits.battery_percent + (FRESH_BATTERY if record.battery_low else 0)
            low = bool(status.battery_low) or (percent is not None and percent <= limit)
            news |= low != record.battery_low
            record.battery_low = low
        return news

    def concerns(self, now: float) -> Concerns:
        for witness in self.facts.witnesses.values():
            if witness.record.battery_low:
                yield witness.name, f"The battery of {witness.name} is low. Change it soon."


class Outage(Check):
    """Sensors that failed together make one alert, so a lost source is told once."""

    kind = AlertKind.OUTAGE
    outcome = "That outage is over."
    clears_at_once = False
    lead = DAY  # events change nothing here; a change in availability has it look at once

    def concerns(self, now: float) -> Concerns:
        wait = self.limits.outage_minutes * MINUTE
        for group in self._groups():
            since, names = group[0].record.down_since, [each.name for each in group]
            # While any of a group is still down, its alert stands.
            earlier = [
                name for name, each in self.raised.items() if abs(since + wait - each.time) <= TOGETHER
            ]
            if earlier:
                yield earlier[0], AS_BEFORE
            elif self.reached(since + wait, now):
                lost = f"No word from {self._describe(names)} since {self.facts.clock.say(since, now)}."
                risk = " Meanwhile a fall would go unnoticed." if self.facts.marks.blind_since else ""
                yield names[0], lost + risk

    def _groups(self) -> list[list[Witness]]:
        down = [each for each in self.facts.witnesses.values() if each.record.down_since]
        groups: list[list[Witness]] = []
        for witness in sorted(down, key=lambda each: each.record.down_since):
            if not groups or witness.record.down_since - groups[-1][0].record.down_since > TOGETHER:
                groups.append([])
            groups[-1].append(witness)
        return groups

    def _describe(self, names: list[str]) -> str:
        if len(names) == len(self.facts.witnesses) > 1:
            return "any sensor"
        more = len(names) - MAX_NAMES
        return ", ".join(names[:MAX_NAMES]) + (f" and {more} more" if more > 0 else "")
