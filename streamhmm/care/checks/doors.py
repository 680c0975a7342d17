"""The front door and the fridge: used at the wrong time, left open, or not used at all."""

from streamhmm.care.checks.base import AS_BEFORE, Check, Concerns, hours, minutes
from streamhmm.care.clock import say_length
from streamhmm.care.experience import repeated
from streamhmm.care.facts import Facts
from streamhmm.care.sensors import CLOSABLE, Witness
from streamhmm.care.trail import Place
from streamhmm.config.alerts import LimitsConfig
from streamhmm.home import DAY, HOUR, MINUTE, Kind
from streamhmm.home.alerts import AlertKind

HABIT_DAYS = 2  # someone who has used the door at this hour on so many days is not wandering


class NightExit(Check):
    kind = AlertKind.NIGHT_EXIT
    outcome = "There is life at home again."
    lead = 15 * MINUTE  # long enough to let the cat in, or to put out the bins

    def concerns(self, now: float) -> Concerns:
        facts, marks = self.facts, self.facts.marks
        if not marks.out:
            return
        if self.stands(marks.door):
            yield "", AS_BEFORE
        elif (
            marks.was_in
            and facts.clock.within(marks.door, self.limits.night)
            and self.reached(marks.door + self.lead, now)
            and facts.trail.in_view
            and facts.trail.place is Place.OUT
            and all(each.has_watched(marks.door) for each in facts.lookouts if each.is_bed)
            and not self._is_habit(marks.door)
        ):
            at = facts.clock.say(marks.door, now)
            yield "", f"The front door was used at {at}, in the night, and nobody has been seen inside since."

    def _is_habit(self, time: float) -> bool:
        earlier = self.facts.experience.around("door", time, HOUR)
        return len({round((time - spell.start) / DAY) for spell in earlier}) >= HABIT_DAYS


class LeftOpen(Check):
    kind = AlertKind.LEFT_OPEN
    outcome = "It is shut."
    lead = 20 * MINUTE

    def __init__(self, facts: Facts, limits: LimitsConfig) -> None:
        super().__init__(facts, limits)
        self._set = {
            Kind.FRIDGE: minutes(limits.fridge_open_minutes),
            Kind.ENTRANCE: minutes(limits.door_open_minutes),
        }
        self._least = self.lead
        self.heed(*self._set.values())
        self._doors = [each for each in facts.witnesses.values() if each.kind in CLOSABLE]

    def concerns(self, now: float) -> Concerns:
        for door in self._doors:
            opened = door.record.changed
            if not door.record.on:
                continue
            if self.stands(door.record.sign, door.name):
                yield door.name, AS_BEFORE
            elif (
                door.works
                and self.reached(opened + self.lead, now)
                and self.reached(opened + self._limit(door), now)
            ):
                since = self.facts.clock.say(opened, now)
                yield door.name, f"{door.name} has been open for {say_length(now - opened)}, since {since}."

    def _limit(self, door: Witness) -> float:
        if limit := self._set[door.kind]:
            return limit
        if door.rests_on:
            return 7 * DAY
        usual = repeated(self.facts.experience.before(f"on {door.name}", door.record.changed))
        return max(self._least, 1.5 * usual)


class FridgeUnused(Check):
    kind = AlertKind.FRIDGE_UNUSED
    outcome = "The fridge has been opened."

    def __init__(self, facts: Facts, limits: LimitsConfig) -> None:
        super().__init__(facts, limits)
        self.heed(hours(limits.fridge_unused_hours))
        self._fridges = [each for each in facts.lookouts if each.kind is Kind.FRIDGE]

    def concerns(self, now: float) -> Concerns:
        facts, fridges = self.facts, self._fridges
        if not fridges:
            return
        last = max(fridges, key=lambda each: each.record.used)
        if self.stands(max(each.record.sign for each in fridges)):
            yield "", AS_BEFORE
        elif facts.trail.is_home(now) and not any(each.record.down_since for each in fridges):
            unused = facts.trail.home_time(now) - last.record.used
            left = (hours(self.limits.fridge_unused_hours) or DAY) - unused
            if left < 1 and not self.limits.fridge_unused_hours:
                left = 1.25 * min(self._longest_rest(each, now) for each in fridges) - unused
            if self.reached(now + round(left), now):
                yield "", f"The fridge has not been opened in {say_length(unused)} spent at home."

    def _longest_rest(self, fridge: Witness, now: float) -> float:
        return repeated(self.facts.experience.before(f"rest {fridge.name}", now))
