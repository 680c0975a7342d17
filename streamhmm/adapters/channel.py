"""Finds the sensors that a message on one topic or port is about, by look-up rather than by search."""

import re
from collections import defaultdict
from typing import Any, NamedTuple

from streamhmm.adapters.listener import Listener
from streamhmm.adapters.payloads import Malformed, Path, find, parse, to_text
from streamhmm.home import Report


class Selector(NamedTuple):
    """The places where a message names its sender."""

    each: Path | None  # an object whose members are messages of their own
    paths: tuple[Path, ...]
    ignore_case: bool

    def parts(self, document: Any) -> list[Any]:
        if self.each is None:
            return [document]
        members = find(document, self.each)
        return list(members.values()) if type(members) is dict else []

    def sender(self, document: Any) -> tuple[str, ...] | None:
        names = []
        for path in self.paths:
            if (name := to_text(find(document, path))) is None:
                return None
            names.append(name.lower() if self.ignore_case else name)
        return tuple(names)


class Route(NamedTuple):
    """Which messages go to a listener."""

    topic: str  # empty for serial lines
    pattern: re.Pattern[str] | None
    selector: Selector
    sender: tuple[str, ...]
    listener: Listener


Senders = dict[tuple[str, ...], list[Listener]]


class Channel:
    def __init__(self) -> None:
        self._formats: dict[re.Pattern[str] | None, dict[Selector, Senders]] = defaultdict(dict)

    def add(self, route: Route) -> None:
        senders = self._formats[route.pattern].setdefault(route.selector, {})
        senders.setdefault(route.sender, []).append(route.listener)

    def decode(self, topic: str, payload: bytes, reports: list[Report], faults: list[str]) -> None:
        """Add to `reports` and `faults`, so that one sensor's bad value does not cost another its event."""
        for pattern, selectors in self._formats.items():
            try:
                document = parse(payload, pattern)
            except Malformed as fault:
                faults.append(str(fault))
                continue
            for selector, senders in selectors.items():
                for part in selector.parts(document):
                    sender = selector.sender(part)
                    for listener in () if sender is None else senders.get(sender, ()):
                        try:
                            if report := listener.read(topic, part):
                                reports.append(report)
                        except Malformed as fault:
                            faults.append(f"{listener.memory.name}: {fault}")
