# cython: infer_types=True
"""Turns readings into the plain facts that checks ask about. This is the only work done for every event."""

from enum import Enum, auto

from streamhmm.care.clock import Clock
from streamhmm.care.experience import Experience
from streamhmm.care.memory import Knowledge
from streamhmm.care.sensors import BREATHER, LEAST_HOLD, LEAST_REST, Record, Witness
from streamhmm.care.trail import LONGEST_HABIT, Trail
from streamhmm.home import DAY, MINUTE, Home, State

BLINK = 15 * MINUTE  # an outage this short, such as a crash and a reboot, must not wipe out hours of quiet
BLINDING_SHARE = 0.33  # of the sensors, or of the signs of life that they usually give
DAILY_FADE = 0.9
_LEVELS = {State.ON: True, State.OFF: False, State.UNAVAILABLE: None}


class News(Enum):
    NONE = auto()
    EVENT = auto()
    AVAILABILITY = auto()


class Facts:
    def __init__(self, home: Home, knowledge: Knowledge) -> None:
        names = home.current_names
        kept = {names[name]: record for name, record in knowledge.records.items() if name in names}
        fresh = knowledge.marks.home_time
        knowledge.records = {name: kept.get(name) or Record(used=fresh) for name in home.sensors}
        self.witnesses = {
            name: Witness(name, sensor, knowledge.records[name]) for name, sensor in home.sensors.items()
        }
        self.lookouts = [each for each in self.witnesses.values() if each.sees_people]
        self.clock = Clock(home.zone)
        self.experience = Experience(knowledge.lessons, self.clock)
        self.marks = knowledge.marks
        self.marks.seen_by = names.get(self.marks.seen_by, self.marks.seen_by)
        for old, name in names.items():
            for habit in ("on", "rest", "busy"):
                self.experience.rename(f"{habit} {old}", f"{habit} {name}")
        self.trail = Trail(self.marks, list(self.witnesses.values()), self.experience)

    def take(self, time: float, sensor: str, state: State) -> News:
        witness = self.witnesses.get(sensor)
        if witness is None:
            return News.NONE
        record, on = witness.record, _LEVELS[state]
        if on is None:
            if record.down_since:
                return News.NONE
            record.down_since = time
            self._weigh_outage(time)
            return News.AVAILABILITY
        if record.down_since:
            self._restore(witness, time, on)
            return News.AVAILABILITY
        if on == record.on:
            return News.NONE
        self._change(witness, time, on)
        return News.EVENT

    def distrust(self, witness: Witness) -> None:
        """Take back the signs of life that a faulty sensor has been giving."""
        witness.record.sign = min(witness.record.sign, witness.record.busy_since)
        if witness.sees_people and self.marks.seen_by == witness.name:
            last = max(self.lookouts, key=lambda each: each.record.sign)
            self.marks.life, self.marks.seen_by = last.record.sign, last.name

    def _change(self, witness: Witness, time: float, on: bool) -> None:
        record, marks = witness.record, self.marks
        held = time - (record.changed or time)
        if held >= BREATHER or not record.changed:
            self._note_rest(witness, time)
        if record.on and held >= witness.least_hold:
            self.experience.note(f"on {witness.name}", record.changed, held)
        record.openness += held if record.on else -held

        is_life = (witness.sees_people if on else witness.off_is_life) and not record.fault
        if is_life:
            if time >= self.experience.day_ends:
                self._begin_day(time)
            if time - marks.life >= BREATHER:
                record.weight += 1
            self.trail.end_quiet(time)
        record.on, record.changed = on, time
        if is_life:
            record.sign = time
            self.trail.follow(witness, time, held)
            if marks.blind_since:
                self._weigh_outage(time)
        record.used = marks.home_time

    def _note_rest(self, witness: Witness, time: float) -> None:
        record = witness.record
        rest, busy = self.trail.home_time(time) - record.used, record.changed - record.busy_since
        if rest >= LEAST_REST:
            self.experience.note(f"rest {witness.name}", time - rest, rest)
        if LEAST_HOLD <= busy <= LONGEST_HABIT:
            self.experience.note(f"busy {witness.name}", record.busy_since, busy)
        record.busy_since, record.fault = time, None

    def _begin_day(self, time: float) -> None:
        if self.experience.begin_day(time):
            for witness in self.witnesses.values():
                record = witness.record
                record.weight = round(record.weight * DAILY_FADE, 2)
                record.openness = round(max(-DAY, min(DAY, record.openness)))

    def _restore(self, witness: Witness, time: float, on: bool) -> None:
        record = witness.record
        if time - record.down_since > BLINK or on != record.on:
            record.changed = record.busy_since = time
            record.used, record.fault = self.trail.home_time(time), None
            record.missed = time
        record.on, record.down_since = on, 0
        self._weigh_outage(time)

    def _weigh_outage(self, time: float) -> None:
        marks = self.marks
        marks.door_is_down = any(each.is_entrance and each.record.down_since for each in self.lookouts)
        if self._is_blind():
            marks.blind_since = marks.blind_since or time
        elif marks.blind_since:
            if time - marks.blind_since > BLINK:
                marks.watched_since = time
            marks.blind_since = 0

    def _is_blind(self) -> bool:
        down = [each for each in self.lookouts if each.record.down_since]
        if not down:
            return False
        usual = sum(each.record.weight + 1 for each in self.lookouts)
        return (
            any(each.name == self.marks.seen_by for each in down)
            or len(down) >= BLINDING_SHARE * len(self.lookouts)
            or sum(each.record.weight + 1 for each in down) >= BLINDING_SHARE * usual
        )
