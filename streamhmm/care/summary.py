"""The last 24 hours in a few lines, for someone who wants to hear that all is well."""

from streamhmm.care.carer import Carer
from streamhmm.care.clock import say_length
from streamhmm.care.diary import LONGEST_WAKING, bouts, hours_of, meals
from streamhmm.home import DAY, HOUR, BuiltIn

LEAST_NIGHT = 3 * HOUR


def summarise(carer: Carer, now: float) -> str:
    clock, marks = carer.facts.clock, carer.facts.marks
    day = carer.memory.diary.between(now - DAY, now)
    sleeps = bouts(day, BuiltIn.SLEEPING, LONGEST_WAKING)
    risings = [each[-1].end for each in sleeps if each[0].start + LEAST_NIGHT <= each[-1].end < now]
    eaten = ", ".join(clock.say(time, now) for time in meals(day))
    out = hours_of(day, BuiltIn.AWAY) * HOUR
    faults = [alert.message for alert in carer.active if not alert.kind.about_person]
    lines = [
        f"Got up at {clock.say(risings[-1], now)}." if risings else "Not seen getting up.",
        f"Got food or drink at {eaten}." if eaten else "Not seen getting food or drink.",
        f"Out for {say_length(out)}." if out else "Not seen going out.",
        f"Last sign of life: {marks.seen_by} at {clock.say(marks.life, now)}."
        if marks.life
        else "No sign of life yet.",
        *(alert.message for alert in carer.active if alert.kind.about_person),
        *(faults or ["No trouble with the sensors."]),
    ]
    return "\n".join(lines)
