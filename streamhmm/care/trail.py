# cython: infer_types=True
"""Where the signs of life lead: up, seated, in bed or out, and since when. Times are 0 for "never"."""

from dataclasses import dataclass
from enum import StrEnum

from streamhmm.care.diary import BETWEEN_MEALS
from streamhmm.care.experience import Experience
from streamhmm.care.sensors import Witness
from streamhmm.home import DAY, HOUR, MINUTE, Kind

LEAST_QUIET = 90 * MINUTE  # shorter spells than these four are not worth remembering
LEAST_STAY = 2 * HOUR
LEAST_BED_EXIT = 10 * MINUTE  # mats lose a sleeper who turns over
LEAST_VISIT = 20 * MINUTE
LONGEST_HABIT = 20 * HOUR  # a trip or an accident teaches nothing of ordinary days
DOORSTEP = 2 * MINUTE  # coming in or going out is over in this time
LEAST_OUTING = 15 * MINUTE  # back sooner, they may only be fetching something


class Place(StrEnum):
    UP = "up"
    SEATED = "seated"
    IN_BED = "in_bed"
    OUT = "out"


@dataclass
class Marks:
    life: float = 0  # the last sign of it
    seen_by: str = ""
    hushed: float = 0  # when an alert of no sign of life was last silenced
    watched_since: float = 0  # the end of the last outage that could have hidden them
    blind_since: float = 0  # 0 while enough sensors are available
    door_is_down: bool = False  # so nobody can say whether they are in
    home_time: float = 0  # seconds that someone has spent at home and in view, up to `life`

    door: float = 0
    out: bool = False  # nothing since the door has shown that they are in
    was_in: bool = False  # beyond doubt, before that use of the door
    stir: float = 0  # the start of what may be no more than a misfire

    roused: float = 0  # the last sign of life away from the bed
    lay_down: float = 0
    vacated: float = 0  # 0 while a bed is occupied
    bed_event: float = 0
    in_bedroom: bool = False
    bathroom_since: float = 0
    food: float = 0  # the last use of the kitchen
    meals: int = 0  # ever


class Trail:
    def __init__(self, marks: Marks, witnesses: list[Witness], experience: Experience) -> None:
        self.marks = marks
        self._experience = experience
        self._beds = [each for each in witnesses if each.is_bed and each.sees_people]
        self._seats = [each for each in witnesses if each.kind is Kind.SEAT and each.sees_people]
        self._phones = [each for each in witnesses if each.kind is Kind.PRESENCE]

    @property
    def quiet_since(self) -> float:
        """Nobody can say what happened during an outage, so a quiet begins afresh after one."""
        return max(self.marks.life, self.marks.watched_since)

    @property
    def in_view(self) -> bool:
        """Whether the sensors have been watching ever since the last sign of life."""
        return not self.marks.blind_since and self.marks.life >= self.marks.watched_since

    @property
    def in_bed_since(self) -> float:
        return max(self.marks.lay_down, self.marks.roused)

    @property
    def place(self) -> Place:
        marks = self.marks
        if marks.out and not any(phone.is_on for phone in self._phones):
            occupied = [mat for mat in self._beds + self._seats if mat.is_on]
            if not any(mat.record.changed > marks.door for mat in occupied):
                return Place.OUT
        if any(bed.is_on for bed in self._beds) and marks.bed_event > marks.door:
            return Place.IN_BED
        if any(seat.is_on for seat in self._seats):
            return Place.SEATED
        return Place.IN_BED if marks.in_bedroom and not self._beds else Place.UP

    def is_home(self, now: float) -> bool:
        return self.home_time(now + 1) > self.home_time(now)

    def home_time(self, now: float) -> float:
        """A clock that stands still while they are out or cannot be seen."""
        marks = self.marks
        if marks.out or marks.blind_since or marks.door_is_down:
            return marks.home_time
        return marks.home_time + min(now - self.quiet_since, LONGEST_HABIT)

    def end_quiet(self, time: float) -> None:
        """Call at each sign of life, before the sensor's level changes."""
        marks = self.marks
        quiet = time - marks.life
        if LEAST_QUIET <= quiet <= LONGEST_HABIT and self.in_view:
            self._experience.note(self.place, marks.life, quiet)
        marks.home_time = self.home_time(time)

    def follow(self, witness: Witness, time: float, held: float) -> None:
        """A sign of life, from a sensor whose former level had been held for so long."""
        marks = self.marks
        # A motion sensor switches off by its own timer, wherever they have gone by then.
        if witness.record.on or not witness.is_motion:
            if witness.is_entrance:
                self._use_door(witness, time)
            elif marks.out:
                marks.out = self._may_be_out(witness, time, held)
            if witness.is_bed:
                self._use_bed(time)
            elif not (witness.is_motion and witness.in_bedroom):
                self._rouse(time)
            if marks.bathroom_since and not witness.in_bathroom:
                self._note("bathroom", marks.bathroom_since, time, LEAST_VISIT)
                marks.bathroom_since = 0
            elif witness.in_bathroom and not marks.bathroom_since:
                marks.bathroom_since = time
            if witness.serves_food:
                marks.meals += time - marks.food > BETWEEN_MEALS
                marks.food = time
            marks.in_bedroom = witness.in_bedroom
            marks.seen_by = witness.name
        marks.life = time

    def _use_door(self, door: Witness, time: float) -> None:
        """In doubt it is a departure: taking one for an arrival would cry wolf."""
        marks = self.marks
        if time - marks.door > DOORSTEP:
            marks.was_in = not marks.out and marks.life > marks.door
            opens = door.record.on != door.rests_on
            was_away = marks.out and time - marks.door > LEAST_OUTING and door.has_watched(marks.door)
            marks.out = not (opens and was_away)
            self._experience.note("door", time, 0)
        elif marks.was_in:
            marks.out = True  # whatever they fetched before shutting it
        marks.door = marks.stir = time

    def _may_be_out(self, witness: Witness, time: float, held: float) -> bool:
        """Sensors twitch as the door shuts, and now and then in an empty home."""
        marks = self.marks
        if witness.is_mat and not witness.record.on and DOORSTEP < held < time - marks.door:
            return False  # they sat down after the door shut
        if time - marks.door < DOORSTEP:
            return witness.can_misfire or witness.kind is Kind.OTHER
        if time - marks.life > LEAST_VISIT:
            marks.stir = time
            return witness.can_misfire
        return witness.name == marks.seen_by and time - marks.stir < DOORSTEP

    def _use_bed(self, time: float) -> None:
        marks = self.marks
        if not any(bed.is_on for bed in self._beds):
            marks.vacated = time
        elif marks.vacated or not marks.lay_down:
            if time - marks.vacated >= LEAST_BED_EXIT:
                self._note("in bed", self.in_bed_since, marks.vacated, LEAST_STAY)
                self._note("bed exit", marks.vacated, time, LEAST_BED_EXIT)
                marks.lay_down = time
            marks.vacated = 0
        marks.bed_event = time

    def _rouse(self, time: float) -> None:
        marks = self.marks
        if marks.bed_event > marks.roused:
            self._note("in bed", self.in_bed_since, marks.vacated or marks.bed_event, LEAST_STAY)
        marks.roused = time

    def _note(self, topic: str, start: float, end: float, least: float) -> None:
        marks = self.marks
        if least <= end - start < DAY and start >= marks.watched_since and not marks.blind_since:
            self._experience.note(topic, start, end - start)
