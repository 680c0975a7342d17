"""What one kind of message says about one sensor."""

import math
from dataclasses import dataclass, field
from typing import Any
from zoneinfo import ZoneInfo

from streamhmm.adapters.payloads import MISSING, Malformed, Path, find, quote, to_number
from streamhmm.config.sensors import as_text
from streamhmm.home import Report, State, parse_time

# Gateways remembered behind one wildcard availability topic; a home has two or three.
MAX_GATEWAYS = 32


@dataclass(slots=True)
class Lookup:
    """Where a value stands in a message, and what each of its spellings means."""

    path: Path
    bare: bool  # the payload may also be the value itself
    meanings: dict[str, State]  # by lower-case text

    def find(self, document: Any) -> Any:
        return document if self.bare and type(document) is not dict else find(document, self.path)

    def meaning(self, value: Any) -> State | None:
        if type(value) in (str, bool, int, float):
            return self.meanings.get(as_text(value).lower())
        return None

    def flag(self, document: Any) -> bool | None:
        state = self.meaning(self.find(document))
        return None if state is None else state is State.ON


@dataclass(slots=True)
class StateLookup(Lookup):
    rank: int  # among the fields that the device might have; the lowest that it does have is the reading
    required: bool
    on_above: float | None
    off_below: float | None
    time: Path | None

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


@dataclass(slots=True, eq=False)
class Gate:
    """An availability topic. Behind a wildcard, it is open while any one gateway is online."""

    lookup: Lookup
    until_heard: bool  # a reading opens it, because its "online" can be missed
    online: set[str] = field(default_factory=set)

    def is_open_after(self, topic: str, online: bool) -> bool:
        if not online:
            self.online.discard(topic)
        elif len(self.online) < MAX_GATEWAYS:
            self.online.add(topic)
        return bool(self.online)


@dataclass(slots=True)
class Memory:
    """What the messages so far have shown of one sensor."""

    name: str
    rank: float = math.inf
    reading: StateLookup | None = None  # the one last used
    said_unavailable: bool = False
    closed_gates: set[Gate] = field(default_factory=set)

    @property
    def available(self) -> bool:
        return not (self.said_unavailable or self.closed_gates)


@dataclass(slots=True)
class Listener:
    memory: Memory
    zone: ZoneInfo
    states: list[StateLookup] = field(default_factory=list)  # by rank
    snapshot: list[tuple[Path, str]] | None = None  # the values that mark one
    gate: Gate | None = None
    battery: Path | None = None
    battery_low: Lookup | None = None
    heartbeat: bool = False

    def read(self, topic: str, document: Any) -> Report | None:
        on = time = percent = low = None
        said, snapshot = False, False
        if found := self._find_state(document):
            lookup, value = found
            state, time = lookup.state(value), self._read_time(lookup, document)
            self._remember(lookup, state)
            said, on = True, None if state is None or state is State.UNAVAILABLE else state is State.ON
            snapshot = self.snapshot is not None and _holds(document, self.snapshot)
        if self.gate:
            said = self._read_gate(self.gate, topic, document) or said
        if self.battery is not None:
            percent = to_number(find(document, self.battery))
            percent = percent if percent is not None and 0 <= percent <= 100 else None
        if self.battery_low:
            low = self.battery_low.flag(document)
        if not (said or self.heartbeat) and percent is None and low is None:
            return None
        available = self.memory.available if said else None
        return Report(self.memory.name, on, available, time, snapshot, percent, low)

    def _find_state(self, document: Any) -> tuple[StateLookup, Any] | None:
        for lookup in self.states:
            if lookup.rank > self.memory.rank:
                break
            value = lookup.find(document)
            if value is not MISSING:
                self.memory.rank = lookup.rank
                return None if value is None else (lookup, value)
            if type(document) not in (dict, list):
                raise Malformed(f"{quote(document)} is not a JSON object")
            if lookup.required:
                raise Malformed(f"the message has no {'.'.join(lookup.path)!r}")
        return None

    def _read_time(self, lookup: StateLookup, document: Any) -> float | None:
        if lookup.time is None or (text := find(document, lookup.time)) is MISSING or text is None:
            return None
        try:
            return parse_time(as_text(text) if type(text) is str else "", self.zone)
        except ValueError:
            raise Malformed(f"{quote(text)} is not an ISO 8601 time") from None

    def _remember(self, lookup: StateLookup, state: State | None) -> None:
        memory = self.memory
        memory.reading, memory.said_unavailable = lookup, state is State.UNAVAILABLE
        if memory.closed_gates:
            memory.closed_gates = {gate for gate in memory.closed_gates if not gate.until_heard}

    def _read_gate(self, gate: Gate, topic: str, document: Any) -> bool:
        online = gate.lookup.flag(document)
        if online is None:
            return False
        if gate.is_open_after(topic, online):
            self.memory.closed_gates.discard(gate)
        else:
            self.memory.closed_gates.add(gate)
        return True


def _holds(document: Any, marks: list[tuple[Path, str]]) -> bool:
    values = ((find(document, path), text) for path, text in marks)
    return all(type(value) in (str, bool, int, float) and as_text(value) == text for value, text in values)
