"""How long "what I am doing now" holds. People say when they start, and forget to say when they stop."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from streamhmm.home import HOUR, MINUTE, UNKNOWN, BuiltIn, Episode

NOT_SET = "(not set)"

# Putting the phone down and getting started is no change of activity.
_GETTING_STARTED_SECONDS = 2 * MINUTE
# A label that ends early teaches a little less; one that ends late teaches something false.
_LONGEST_SECONDS: Mapping[BuiltIn | None, float] = {
    BuiltIn.TOILETING: 4 * MINUTE,
    BuiltIn.GROOMING: 5 * MINUTE,
    BuiltIn.SHOWERING: 10 * MINUTE,
    BuiltIn.COOKING: 30 * MINUTE,
    BuiltIn.SLEEPING: 8 * HOUR,
    BuiltIn.AWAY: 8 * HOUR,
}
_LONGEST_OTHER_SECONDS = 2 * HOUR


@dataclass
class OpenLabel:
    id: int  # of the stored label
    activity: str
    meaning: BuiltIn | None
    start: float
    stored_end: float
    recognised: str | None = None  # the last episode's activity, which is no change when an outage ends

    def follow(self, episodes: Iterable[Episode]) -> float:
        """The label's latest end: when the home moved on, or else the longest that it is trusted."""
        end = self.start + _LONGEST_SECONDS.get(self.meaning, _LONGEST_OTHER_SECONDS)
        for episode in episodes:
            if episode.activity != UNKNOWN:
                is_change = episode.activity not in (self.activity, self.recognised)
                if is_change and episode.start > self.start + _GETTING_STARTED_SECONDS:
                    end = min(end, episode.start)
                self.recognised = episode.activity
        return end
