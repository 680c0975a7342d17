"""Too long in bed, and too long out of it at night."""

from streamhmm.care.checks.base import AS_BEFORE, Check, Concerns, minutes
from streamhmm.care.clock import say_length
from streamhmm.care.experience import repeated
from streamhmm.care.facts import Facts
from streamhmm.care.patience import Patience, habit
from streamhmm.care.trail import LEAST_BED_EXIT, Place
from streamhmm.config.alerts import LimitsConfig
from streamhmm.home import HOUR, MINUTE
from streamhmm.home.alerts import AlertKind

_LYING_IN = Patience(4 * HOUR, 5 * HOUR, (habit(21, 15.5),), 3 * HOUR, 2 * HOUR, 13 * HOUR)
ASLEEP_AFTER = HOUR  # getting up sooner than this is still part of going to bed
BED_EXIT = HOUR
SETTLING_DOWN = 10 * MINUTE  # sensors may still report this long after someone lay down


class StillInBed(Check):
    """A mat reports every toss and turn as a sign of life, so inactivity alone would miss this."""

    kind = AlertKind.STILL_IN_BED
    outcome = "They are up."

    def concerns(self, now: float) -> Concerns:
        facts, start = self.facts, self.facts.trail.in_bed_since
        if self.stands(start):
            if not facts.marks.vacated or not self.reached(facts.marks.vacated + LEAST_BED_EXIT, now):
                yield "", AS_BEFORE
        elif (
            facts.marks.bed_event > facts.marks.roused - SETTLING_DOWN
            and facts.trail.place is Place.IN_BED
            and not facts.marks.blind_since
            and start >= facts.marks.watched_since
            and self.reached(start + self.lead, now)
            and self.reached(self._due_up(start), now)
        ):
            since = facts.clock.say(start, now)
            yield "", f"Still in bed, far past the usual time: {say_length(now - start)}, since {since}."

    def _due_up(self, start: float) -> float:
        clock = self.facts.clock
        if self.limits.up_by:
            return clock.next(self.limits.up_by, start)
        return start + _LYING_IN.limit(self.facts.experience, "in bed", start, clock.of_day(start))


class LongBedExit(Check):
    kind = AlertKind.LONG_BED_EXIT
    outcome = "They are back in bed, or up for the day."

    def __init__(self, facts: Facts, limits: LimitsConfig) -> None:
        super().__init__(facts, limits)
        self.heed(minutes(limits.bed_exit_minutes))
        self._beds = [each for each in facts.lookouts if each.is_bed]

    def concerns(self, now: float) -> Concerns:
        facts, marks, night = self.facts, self.facts.marks, self.limits.night
        left = marks.vacated
        if not left or not facts.clock.within(left, night) or marks.life > facts.clock.next(night[1], left):
            return
        if self.stands(left):
            yield "", AS_BEFORE
        elif (
            left - marks.lay_down >= ASLEEP_AFTER
            and marks.door < left  # going out has its own alert
            and not marks.blind_since
            and all(bed.has_watched(left) for bed in self._beds)
            and self.reached(left + self._limit(left), now)
        ):
            since, last = facts.clock.say(left, now), facts.clock.say(marks.life, now)
            seen = f"The last sign of life was {marks.seen_by} at {last}."
            yield "", f"Out of bed since {since}, and not back after {say_length(now - left)}. {seen}"

    def _limit(self, left: float) -> float:
        usual = repeated(self.facts.experience.around("bed exit", left, HOUR))
        return minutes(self.limits.bed_exit_minutes) or max(BED_EXIT, 1.5 * usual)
