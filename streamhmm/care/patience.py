"""How long a spell that begins at some time of day may last, going by earlier ones.

An earlier spell vouches for one that begins at about the same time of day and is over by the same time.
So a night from 23:00 to 07:00 vouches for eight hours at 23:00, three at 04:00, and nothing at noon.
"""

from heapq import nlargest
from math import inf
from typing import NamedTuple

from streamhmm.care.experience import Experience, Spell
from streamhmm.home import DAY, HOUR, MINUTE

SETTLING_DAYS = 21  # over which the defaults give way to what the home has shown
FADE = 90 * MINUTE  # a spell that begins this much too early is not vouched for at all
# A limit is passed about once in so many days, at each time of day that has such spells.
DAYS_PER_EXCEPTION = 30
SPREAD = 0.15  # long spells vary by more than a fixed margin


def habit(start_hour: float, hours: float) -> Spell:
    return Spell(0, int(hours * HOUR), int(start_hour * HOUR))


class Patience(NamedTuple):
    least: float
    default: float  # until the home has shown otherwise, with the habits that most people have
    habits: tuple[Spell, ...]
    head_start: float  # a spell may begin this much earlier than the one that vouches for it
    margin: float
    aim: float = inf  # one long spell stretches the limit this far; further takes several

    def limit(self, experience: Experience, topic: str, start: float, clock: int) -> float:
        days = experience.days_before(start)
        vouched = [self._vouched(spell, clock) for spell in experience.before(topic, start)]
        exceptions = days // DAYS_PER_EXCEPTION
        *_, rare, repeated = nlargest(exceptions + 2, vouched + [0] * (exceptions + 2))
        learned = max(self.least, min(self._padded(rare), self.aim), self._padded(repeated))
        assumed = max([self.default, *(self._vouched(spell, clock) for spell in self.habits)])
        doubt = max(0, 1 - (days / SETTLING_DAYS) ** 2)
        return learned + doubt * max(0, assumed - learned)

    def _padded(self, length: float) -> float:
        return length + max(self.margin, SPREAD * length)

    def _vouched(self, spell: Spell, clock: int) -> float:
        late = (clock - spell.clock + self.head_start) % DAY
        length = spell.length + self.head_start
        return max(length - late, length * (1 - (DAY - late) / FADE))
