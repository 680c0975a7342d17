"""A visit to the bathroom that does not end."""

from math import inf

from streamhmm.care.checks.base import AS_BEFORE, Check, Concerns, minutes
from streamhmm.care.clock import say_length
from streamhmm.care.experience import longest
from streamhmm.care.facts import Facts
from streamhmm.care.trail import Place
from streamhmm.config.alerts import LimitsConfig
from streamhmm.home import HOUR, MINUTE
from streamhmm.home.alerts import AlertKind

LEARNING_DAYS = 7
FIRST_LIMIT = 90 * MINUTE


class LongBathroomVisit(Check):
    """A visit lasts until a sensor elsewhere fires. Where none would, the learned limit grows to match."""

    kind = AlertKind.LONG_BATHROOM_VISIT
    outcome = "They have left the bathroom."

    def __init__(self, facts: Facts, limits: LimitsConfig) -> None:
        super().__init__(facts, limits)
        self.heed(minutes(limits.bathroom_minutes))
        self._inside = [each for each in facts.lookouts if each.in_bathroom]
        self._outside = [each for each in facts.lookouts if not each.in_bathroom]

    def concerns(self, now: float) -> Concerns:
        facts, start = self.facts, self.facts.marks.bathroom_since
        if not start:
            return
        if self.stands(start):
            yield "", AS_BEFORE
        elif (
            self.reached(start + self.lead, now)
            and facts.trail.place is Place.UP
            and not facts.marks.blind_since
            and all(each.has_watched(start) for each in self._outside if each.can_misfire or each.is_entrance)
            and self.reached(start + self._limit(start), now)
        ):
            since = facts.clock.say(start, now)
            yield "", f"In the bathroom since {since}, and seen nowhere else for {say_length(now - start)}."

    def _limit(self, start: float) -> float:
        if limit := minutes(self.limits.bathroom_minutes):
            return limit
        experience = self.facts.experience
        is_learning = experience.days_before(start) < LEARNING_DAYS
        if self._is_sure():
            usual = longest(experience.around("bathroom", start, 4 * HOUR))
            return max(FIRST_LIMIT if is_learning else HOUR, 1.5 * usual)
        return inf if is_learning else max(FIRST_LIMIT, 2 * longest(experience.before("bathroom", start)))

    def _is_sure(self) -> bool:
        """Whether something in there is still on, or the rest of the home would notice them."""
        in_use = any(each.is_on and each.switches_itself_off for each in self._inside)
        return in_use or any(
            each.can_misfire and not (each.is_bed or each.in_bedroom) for each in self._outside
        )
