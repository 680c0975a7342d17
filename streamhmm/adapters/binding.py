"""Joins one sensor's settings to its device file."""

from collections import defaultdict
from collections.abc import Iterator
from zoneinfo import ZoneInfo

from streamhmm.adapters.channel import Route, Selector
from streamhmm.adapters.family import AvailabilityRule, Family, Flag, Message, StateRule
from streamhmm.adapters.fields import choose_fields, is_among
from streamhmm.adapters.listener import Gate, Listener, Memory
from streamhmm.adapters.lookups import Lookup, StateLookup, meanings
from streamhmm.adapters.payloads import split_path
from streamhmm.adapters.placeholders import Settings, fill, settings_of
from streamhmm.adapters.topics import check_topic_filter
from streamhmm.config.sensors import AvailabilityConfig, SensorConfig


class Binding:
    """One sensor's routes. Raises ValueError, worded for the user, if its settings do not suit the family."""

    def __init__(self, name: str, sensor: SensorConfig, family: Family, zone: ZoneInfo) -> None:
        self.family, self._sensor, self._zone = family, sensor, zone
        self._memory = Memory(name)
        self._chosen = choose_fields(family, sensor)
        self._fields = list(dict.fromkeys(field for _, field in self._chosen))
        self.routes = [
            route
            for settings in settings_of(name, sensor, family)
            for message in filter(self._applies, family.messages)
            for route in self._routes(message, settings)
        ]
        self.routes += map(self._own_availability_route, sensor.availability or ())
        self._may_say_off = any(not state.pulses for route in self.routes for state in route.listener.states)

    @property
    def pulses(self) -> bool:
        """Whether the sensor only ever says on. Some families show that only with their first message."""
        return self._memory.reading.pulses if self._memory.reading else not self._may_say_off

    def _applies(self, message: Message) -> bool:
        if message.state or message.available is None:
            return True
        wanted = message.available.fields
        suits = not wanted or any(is_among(field, wanted) for field in self._fields)
        return suits and self._sensor.availability is None

    def _routes(self, message: Message, settings: Settings) -> Iterator[Route]:
        filled = {split_path(path): fill(form, settings) for path, form in message.match.items()}
        match = {path: text for path, text in filled.items() if text}
        ignore_case = self.family.ignore_case or message.codes
        for topic, states in self._states_by_topic(message, settings).items():
            listener = self._listener(message, states)
            # On a topic of codes, each value belongs to one sensor and so names the sender.
            codes = [{state.path: code} for state in states for code in state.meanings]
            for code in codes if message.codes else [{}]:
                marks = match | code
                sender = tuple(text.lower() if ignore_case else text for text in marks.values())
                for each in message.each or [None]:
                    selector = Selector(None if each is None else split_path(each), tuple(marks), ignore_case)
                    yield Route(topic, self.family.pattern, selector, sender, listener)

    def _states_by_topic(self, message: Message, settings: Settings) -> dict[str, list[StateLookup]]:
        """A topic may hold one field, all of them or none. Serial lines have the empty topic."""
        states: dict[str, list[StateLookup]] = defaultdict(list)
        chosen = [(rule, field) for rule, field in self._chosen if any(rule is own for own in message.state)]
        for form in message.topic or [""]:
            if not message.state and (topic := fill(form, settings)) is not None:
                states[topic] = []
            for rule, field in chosen:
                with_field = {**settings, "field": field}
                if (topic := fill(form, with_field)) is not None:
                    states[topic].append(self._state_lookup(message, rule, with_field))
        if message.topic:
            for topic in states:
                check_topic_filter(topic)
        return states

    def _state_lookup(self, message: Message, rule: StateRule, settings: Settings) -> StateLookup:
        sensor = self._sensor
        if message.codes and sensor.on is None:
            raise ValueError("this adapter needs on: the code that the sensor sends")
        on = rule.on if sensor.on is None else sensor.on
        off = rule.off if sensor.on is None and sensor.off is None else sensor.off or ()
        if sensor.on_above is not None:
            on = off = ()
        return StateLookup(
            split_path(fill(rule.path, settings) or ""),
            rule.bare,
            meanings(on, off, rule.unavailable),
            rank=self._fields.index(settings["field"] or ""),
            required=rule.required,
            on_above=sensor.on_above,
            off_below=sensor.off_below,
            time_path=None if rule.time is None else split_path(rule.time),
            zone=self._zone,
        )

    def _listener(self, message: Message, states: list[StateLookup]) -> Listener:
        marks = message.snapshot if isinstance(message.snapshot, dict) else {}
        gate = message.available
        return Listener(
            self._memory,
            states,
            snapshot_marks={split_path(path): marks[path] for path in marks} if message.snapshot else None,
            cached=message.cached,
            gate=Gate(_lookup(gate), gate.until_heard, gate.restates) if gate else None,
            battery=None if message.battery is None else split_path(message.battery),
            battery_low=_lookup(message.battery_low) if message.battery_low else None,
            heartbeat=message.heartbeat,
        )

    def _own_availability_route(self, own: AvailabilityConfig) -> Route:
        check_topic_filter(own.topic)
        message = Message(
            available=AvailabilityRule(path=own.field, bare=True, on=own.online, off=own.offline)
        )
        return Route(own.topic, None, Selector(None, (), False), (), self._listener(message, []))


def _lookup(flag: Flag) -> Lookup:
    return Lookup(split_path(flag.path), flag.bare, meanings(flag.on, flag.off))
