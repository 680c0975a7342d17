"""What one kind of message says about one sensor."""

import math
from dataclasses import dataclass, field
from typing import Any

from streamhmm.adapters.lookups import Lookup, StateLookup
from streamhmm.adapters.payloads import MISSING, Malformed, Path, find, quote, to_number, to_text
from streamhmm.home import Report, State

# Gateways remembered behind one wildcard availability topic; a home has two or three.
MAX_GATEWAYS = 32
_LEVELS: dict[State | None, bool] = {State.ON: True, State.OFF: False}


@dataclass(slots=True, eq=False)
class Gate:
    """An availability topic. Behind a wildcard, it is open while any one gateway is online."""

    lookup: Lookup
    until_heard: bool  # a reading opens it, because its "online" can be missed
    restates: bool  # the device sends its level when it is back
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
    rank: float = math.inf  # of the best field that it has
    reading: StateLookup | None = None  # the one last used
    state: State | None = None
    battery_percent: float | None = None
    closed_gates: set[Gate] = field(default_factory=set)
    snapshot_due: bool = False

    @property
    def available(self) -> bool:
        return self.state is not State.UNAVAILABLE and not self.closed_gates

    def hear_gate(self, gate: Gate, is_open: bool) -> None:
        if is_open:
            self.closed_gates.discard(gate)
        else:
            self.closed_gates.add(gate)
            self.snapshot_due |= gate.restates

    def hear_state(self, reading: StateLookup, state: State | None) -> None:
        self.reading, self.state, self.snapshot_due = reading, state, False
        if self.closed_gates:
            self.closed_gates = {gate for gate in self.closed_gates if not gate.until_heard}


@dataclass(slots=True)
class Listener:
    memory: Memory
    states: list[StateLookup]  # by rank
    snapshot_marks: dict[Path, str] | None  # the values that mark a snapshot
    cached: bool  # the level is sent again with every other report
    gate: Gate | None
    battery: Path | None
    battery_low: Lookup | None
    heartbeat: bool

    def read(self, topic: str, document: Any) -> Report | None:
        memory = self.memory
        percent = None if self.battery is None else _percentage(find(document, self.battery))
        low = self.battery_low.flag(document) if self.battery_low else None
        on = available = time = None
        snapshot = False
        if self.gate and (online := self.gate.lookup.flag(document)) is not None:
            memory.hear_gate(self.gate, self.gate.is_open_after(topic, online))
            available = memory.available
        if found := self._find_state(document):
            lookup, value = found
            state, time = lookup.state(value), lookup.time(document)
            on = None if self._is_battery_report(state, percent) else _LEVELS.get(state)
            snapshot = memory.snapshot_due or self._is_marked_snapshot(document)
            memory.hear_state(lookup, state)
            available = memory.available
        if percent is not None:
            memory.battery_percent = percent
        elif available is None and low is None and not self.heartbeat:
            return None
        return Report(memory.name, on, available, time, snapshot, percent, low)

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

    def _is_battery_report(self, state: State | None, percent: float | None) -> bool:
        """Its stale "on" would otherwise be taken for new motion once an automatic off has run out."""
        before = self.memory.battery_percent
        new_battery = percent is not None and before is not None and percent != before
        return self.cached and new_battery and state is self.memory.state

    def _is_marked_snapshot(self, document: Any) -> bool:
        marks = self.snapshot_marks
        return marks is not None and all(to_text(find(document, path)) == marks[path] for path in marks)


def _percentage(value: Any) -> float | None:
    number = to_number(value)
    return number if number is not None and 0 <= number <= 100 else None
