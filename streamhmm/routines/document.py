"""All that is learned of a home's habits, as versioned arrays."""

import io
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self
from zipfile import BadZipFile
from zoneinfo import ZoneInfo

import numpy as np

from streamhmm.home import BuiltIn, Episode
from streamhmm.routines.forecast import Forecaster, learn_forecaster
from streamhmm.routines.kinds import Kinds
from streamhmm.routines.library import Routines, learn_routines
from streamhmm.routines.timeline import in_current_names

FORMAT_VERSION = 1


class Learned(NamedTuple):
    zone: ZoneInfo
    meanings: Mapping[str, str]
    routines: Routines | None
    forecaster: Forecaster | None

    def to_bytes(self) -> bytes:
        arrays: dict[str, Any] = {
            "version": FORMAT_VERSION,
            "zone": self.zone.key,
            "meanings": np.array(list(self.meanings.items()), dtype=np.str_),
        }
        if self.routines:
            arrays |= self.routines.kinds._asdict() | {"past_surprises": self.routines.past_surprises}
        if self.forecaster:
            arrays |= self.forecaster._asdict()
        np.savez(content := io.BytesIO(), **arrays)
        return content.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        """Raises ValueError if they are damaged or of another version."""
        try:
            arrays = dict(np.lib.npyio.NpzFile(io.BytesIO(content)))
            if arrays["version"] != FORMAT_VERSION:
                raise ValueError(f"they have format {arrays['version']}")
            routines = forecaster = None
            if "past_surprises" in arrays:
                routines = Routines(
                    Kinds(*(arrays[name] for name in Kinds._fields)), arrays["past_surprises"]
                )
            if "activities" in arrays:
                forecaster = Forecaster(*(arrays[name] for name in Forecaster._fields))
            return cls(ZoneInfo(str(arrays["zone"])), dict(arrays["meanings"].tolist()), routines, forecaster)
        except (BadZipFile, KeyError) as error:
            raise ValueError(f"they are damaged ({error})") from None


def learn_habits(
    episodes: Sequence[Episode],
    activities: Sequence[str],
    meanings: Mapping[str, BuiltIn],
    zone: ZoneInfo,
    now: float,
) -> Learned:
    episodes = in_current_names(episodes, activities, meanings)
    routines = learn_routines(episodes, meanings, zone, now)
    day_groups = routines.day_groups if routines else [0] * 7
    forecaster = learn_forecaster(episodes, activities, meanings, zone, now, day_groups)
    return Learned(zone, meanings, routines, forecaster)
