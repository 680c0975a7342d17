"""Which of a device's values is the sensor's reading."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

from streamhmm.adapters.family import ANY_OTHER, Family, StateRule
from streamhmm.config.sensors import SensorConfig
from streamhmm.errors import suggest


def choose_fields(family: Family, sensor: SensorConfig) -> list[tuple[StateRule, str]]:
    """The rules that may give the reading, each with its field, the likeliest first."""
    rules = [rule for message in family.messages for rule in message.state]
    wanted = sensor.field
    if wanted is None:
        numeric = sensor.on_above is not None
        chosen = [(rule, field) for rule in rules for field in _default_fields(rule, numeric)]
    else:
        named = [rule for rule in rules if is_among(wanted, {*rule.fields, *rule.numbers} - {ANY_OTHER})]
        chosen = [(rule, wanted) for rule in named or [rule for rule in rules if ANY_OTHER in rule.fields]]
    if chosen:
        return chosen
    if wanted is None:
        raise ValueError("this adapter needs field: the value to read")
    known = [field for rule in rules for field in (*rule.fields, *rule.numbers)]
    raise ValueError(f"this adapter has no field {wanted!r}; {suggest(wanted, known)}")


def is_among(field: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(field, pattern) for pattern in patterns)


def _default_fields(rule: StateRule, numeric: bool) -> list[str]:
    if not rule.fields and not rule.numbers:
        return [""]
    return [field for field in (rule.numbers if numeric else rule.fields) if not set(field) & set("*?[")]
