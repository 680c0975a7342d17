"""Where a value stands in a message, and what it means."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from zoneinfo import ZoneInfo

from streamhmm.adapters.family import ANY_OTHER
from streamhmm.adapters.payloads import MISSING, Malformed, Path, find, quote, to_number, to_text
from streamhmm.home import State, parse_time


def meanings(on: Iterable[str], off: Iterable[str], unavailable: Iterable[str] = ()) -> dict[str, State]:
    table = {word.lower(): State.ON for word in on}
    for word in off:
        if table.setdefault(word.lower(), State.OFF) is State.ON:
            raise ValueError(f"{word!r} cannot mean both on and off")
    for word in unavailable:
        table.setdefault(word.lower(), State.UNAVAILABLE)
    return table


@dataclass(slots=True)
class Lookup:
    path: Path
    bare: bool  # the payload may also be the value itself
    meanings: dict[str, State]  # by lower-case text

    def find(self, document: Any) -> Any:
        return document if self.bare and type(document) is not dict else find(document, self.path)

    def meaning(self, value: Any) -> State | None:
        text = to_text(value)
        return self.meanings.get(text.lower()) or self.meanings.get(ANY_OTHER) if text else None

    def flag(self, document: Any) -> bool | None:
        state = self.meaning(self.find(document))
        return None if state is None else state is State.ON


@dataclass(slots=True)
class StateLookup(Lookup):
    rank: int  # among the fields that the device might have; the lowest that it does have is the reading
    required: bool
    on_above: float | None
    off_below: float | None
    time_path: Path | None
    zone: ZoneInfo

    @property
    def pulses(self) -> bool:
        return self.on_above is None and State.OFF not in self.meanings.values()

    def state(self, value: Any) -> State | None:
        """None between the thresholds, where the sensor stays as it was."""
        if state := self.meaning(value):
            return state
        if self.on_above is None:
            raise Malformed(f"{quote(value)} is not one of {', '.join(self.meanings)}")
        if (number := to_number(value)) is None:
            raise Malformed(f"{quote(value)} is not a number")
        if number > self.on_above:
            return State.ON
        return State.OFF if self.off_below is None or number < self.off_below else None

    def time(self, document: Any) -> float | None:
        if self.time_path is None or (value := find(document, self.time_path)) is MISSING or value is None:
            return None
        try:
            return parse_time(str.strip(value), self.zone)
        except (TypeError, ValueError):
            raise Malformed(f"{quote(value)} is not an ISO 8601 time") from None
