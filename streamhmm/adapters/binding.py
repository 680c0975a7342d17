"""Fills in a device file with one sensor's settings."""

import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from zoneinfo import ZoneInfo

from streamhmm.adapters.channel import Route, Selector
from streamhmm.adapters.family import AvailabilityRule, Family, Flag, Message, StateRule
from streamhmm.adapters.listener import Gate, Listener, Lookup, Memory, StateLookup
from streamhmm.adapters.payloads import split_path
from streamhmm.config.sensors import SensorConfig
from streamhmm.errors import suggest
from streamhmm.home import State

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
# A wildcard takes a whole level, and # the last one.
_TOPIC_FILTER = re.compile(r"((\+|[^/+#]*)/)*(\+|#|[^/+#]*)")
_MAX_TOPIC_LENGTH = 1000

Settings = Mapping[str, str | None]


class Binding:
    """One sensor's routes. Raises ValueError, worded for the user, if its settings do not suit the family."""

    def __init__(self, name: str, sensor: SensorConfig, family: Family, zone: ZoneInfo) -> None:
        self.memory = Memory(name)
        self._sensor, self._family, self._zone = sensor, family, zone
        self._check_settings_are_used()
        self._chosen = self._choose_fields()
        self._ranks = list(dict.fromkeys(field for _, field in self._chosen))
        self.routes = [
            route
            for settings in self._settings()
            for message in family.messages
            for route in self._routes(message, settings)
        ]
        self.routes += self._own_availability_routes()

    @property
    def pulses(self) -> bool:
        """Whether the sensor only ever says on. Some families show that only with their first message."""
        if self.memory.reading:
            return self.memory.reading.pulses
        return all(state.pulses for route in self.routes for state in route.listener.states)

    def _check_settings_are_used(self) -> None:
        used = {
            name for m in self._family.messages for topic in m.topic for name in _PLACEHOLDER.findall(topic)
        }
        for key in ("topic", "base"):
            if getattr(self._sensor, key) is not None and key not in used:
                raise ValueError(f"this adapter has no use for {key}")
        if "topic" in used and not self._sensor.topic:
            raise ValueError("this adapter needs a topic")
        if "topic" in used and self._sensor.device is not None:
            raise ValueError("device needs an adapter, in place of topic")

    def _settings(self) -> Iterator[Settings]:
        """The value of each placeholder, once for each name that the device may go by."""
        sensor, family = self._sensor, self._family
        common = {"topic": sensor.topic, "base": sensor.base or family.base, "field": sensor.field}
        if sensor.device is not None:
            if not (parts := family.device.fullmatch(sensor.device)):
                raise ValueError(f"device {sensor.device!r} should be {family.device_form}")
            yield {**common, "device": sensor.device, **parts.groupdict()}
        elif family.device_is_name:
            yield from ({**common, "device": name} for name in (self.memory.name, *sensor.formerly))
        elif sensor.topic:
            yield common
        else:
            raise ValueError(f"this adapter needs a device: {family.device_form}")

    def _choose_fields(self) -> list[tuple[StateRule, str]]:
        """The rules that may give the reading, each with its field, the likeliest first."""
        rules = [rule for message in self._family.messages for rule in message.state]
        wanted = self._sensor.field
        if wanted is None:
            numeric = self._sensor.on_above is not None
            chosen = [(rule, field) for rule in rules for field in _default_fields(rule, numeric)]
        else:
            named = [rule for rule in rules if _names({*rule.fields, *rule.numbers} - {"*"}, wanted)]
            chosen = [(rule, wanted) for rule in named or [rule for rule in rules if "*" in rule.fields]]
        if not chosen:
            known = [field for rule in rules for field in (*rule.fields, *rule.numbers)]
            problem = "needs a field" if wanted is None else f"has no field {wanted!r}"
            raise ValueError(f"this adapter {problem}; {suggest(wanted or '', known)}")
        return chosen

    def _routes(self, message: Message, settings: Settings) -> Iterator[Route]:
        """A route for each topic, as a topic may hold one field or all of them."""
        chosen = [(rule, field) for rule, field in self._chosen if any(rule is own for own in message.state)]
        match = {path: text for path, form in message.match.items() if (text := _fill(form, settings))}
        for form in message.topic or ("",):
            listeners: dict[str, Listener] = {}
            for rule, field in chosen:
                filled = {**settings, "field": field}
                if (topic := _fill(form, filled)) is None:
                    continue
                lookup = self._state_lookup(rule, filled)
                if topic not in listeners or rule.codes:
                    listeners[topic] = self._listener(message)
                listeners[topic].states.append(lookup)
                if rule.codes:
                    listener = listeners.pop(topic)
                    for code in lookup.meanings:
                        yield self._route(topic, message, {**match, ".".join(lookup.path): code}, listener)
            if not message.state and self._applies(message) and (topic := _fill(form, settings)) is not None:
                listeners[topic] = self._listener(message)
            for topic, listener in listeners.items():
                yield self._route(topic, message, match, listener)

    def _applies(self, message: Message) -> bool:
        fields = message.available.fields if message.available else ()
        return not fields or any(_names(set(fields), field) for field in self._ranks)

    def _route(self, topic: str, message: Message, match: dict[str, str], listener: Listener) -> Route:
        if message.topic:
            check_topic_filter(topic)
        family = self._family
        each = None if message.each is None else split_path(message.each)
        selector = Selector(each, tuple(map(split_path, match)), family.ignore_case)
        sender = tuple(text.lower() if family.ignore_case else text for text in match.values())
        return Route(topic, family.pattern, selector, sender, listener)

    def _listener(self, message: Message) -> Listener:
        listener = Listener(self.memory, self._zone, heartbeat=message.heartbeat)
        if message.snapshot:
            marks = {} if message.snapshot is True else message.snapshot
            listener.snapshot = [(split_path(path), text) for path, text in marks.items()]
        if message.available:
            listener.gate = Gate(_lookup(message.available), message.available.until_heard)
        if message.battery is not None:
            listener.battery = split_path(message.battery)
        if message.battery_low:
            listener.battery_low = _lookup(message.battery_low)
        return listener

    def _state_lookup(self, rule: StateRule, settings: Settings) -> StateLookup:
        sensor = self._sensor
        if sensor.on_above is not None:
            on: tuple[str, ...] = ()
            off: tuple[str, ...] = ()
        elif sensor.on is not None:
            on, off = sensor.on, sensor.off or ()
        elif rule.codes:
            raise ValueError("this adapter needs on: the code that the sensor sends")
        else:
            on, off = rule.on, rule.off if sensor.off is None else sensor.off
        return StateLookup(
            split_path(_fill(rule.path, settings) or ""),
            rule.bare,
            dict.fromkeys(map(str.lower, rule.unavailable), State.UNAVAILABLE) | _meanings(on, off),
            rank=self._ranks.index(settings["field"] or ""),
            required=rule.required,
            on_above=sensor.on_above,
            off_below=sensor.off_below,
            time=None if rule.time is None else split_path(rule.time),
        )

    def _own_availability_routes(self) -> Iterator[Route]:
        for own in self._sensor.availability:
            check_topic_filter(own.topic)
            rule = AvailabilityRule(path=own.field, on=own.online, off=own.offline)
            yield Route(
                own.topic, None, Selector(None, (), False), (), self._listener(Message(available=rule))
            )


def check_topic_filter(topic: str) -> None:
    if not (0 < len(topic) <= _MAX_TOPIC_LENGTH and topic.isprintable() and _TOPIC_FILTER.fullmatch(topic)):
        raise ValueError(f"{topic!r} is not an MQTT topic")


def _default_fields(rule: StateRule, numeric: bool) -> list[str]:
    if not rule.fields and not rule.numbers:
        return [""]
    return [field for field in (rule.numbers if numeric else rule.fields) if "*" not in field]


def _names(patterns: set[str], field: str) -> bool:
    return any(fnmatchcase(field, pattern) for pattern in patterns)


def _fill(form: str, settings: Settings) -> str | None:
    """None if the form needs a part of the device's name that was left out."""
    for name in _PLACEHOLDER.findall(form):
        if name not in settings:
            raise ValueError(f"the adapter's file uses {{{name}}}; {suggest(name, settings)}")
        if settings[name] is None:
            return None
    return _PLACEHOLDER.sub(lambda found: settings[found[1]] or "", form)


def _lookup(flag: Flag) -> Lookup:
    return Lookup(split_path(flag.path), flag.bare, _meanings(flag.on, flag.off))


def _meanings(on: tuple[str, ...], off: tuple[str, ...]) -> dict[str, State]:
    meanings = dict.fromkeys(map(str.lower, on), State.ON)
    for word in map(str.lower, off):
        if meanings.setdefault(word, State.OFF) is State.ON:
            raise ValueError(f"{word!r} cannot mean both on and off")
    return meanings
