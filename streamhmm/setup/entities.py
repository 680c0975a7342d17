"""Home Assistant's MQTT discovery messages, in long or short keys, as a list of entities."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import AliasChoices, BeforeValidator, Field, TypeAdapter

from streamhmm.config.sensors import Word, as_list
from streamhmm.setup.findings import Announcement

_OBJECT = TypeAdapter(dict[str, Any])
# Keys that stand for one another, where a component overrides its device.
_SPELLINGS = [
    {"state_topic", "stat_t"},
    {"availability", "avty", "availability_topic", "avty_t"},
    {"availability_template", "avty_tpl"},
    {"availability_mode", "avty_mode"},
    {"payload_available", "pl_avail"},
    {"payload_not_available", "pl_not_avail"},
]


def _key(default: Any, *spellings: str) -> Any:
    return Field(default, validation_alias=AliasChoices(*spellings))


class _Maker(Announcement):
    """A device, or the program that announced it."""

    name: str | None = None
    area: str | None = _key(None, "suggested_area", "sa")


class Availability(Announcement):
    topic: str | None = _key(None, "topic", "t")
    template: str | None = _key(None, "value_template", "val_tpl")
    online: Word = _key("online", "payload_available", "pl_avail")
    offline: Word = _key("offline", "payload_not_available", "pl_not_avail")


class _OneAvailability(Availability):
    topic: str | None = _key(None, "availability_topic", "avty_t")
    template: str | None = _key(None, "availability_template", "avty_tpl")


class Entity(Announcement):
    name: str | None = None
    device: _Maker = _key(_Maker(), "device", "dev")
    origin: _Maker = _key(_Maker(), "origin", "o")
    unique_id: str = _key("", "unique_id", "uniq_id")
    entity_id: str = _key("", "default_entity_id", "def_ent_id", "object_id", "obj_id")
    device_class: str | None = _key(None, "device_class", "dev_cla")
    category: str | None = _key(None, "entity_category", "ent_cat")
    enabled: bool = _key(True, "enabled_by_default", "en")

    base: str = _key("", "~")
    state_topic: str = _key("", "state_topic", "stat_t")
    template: str | None = _key(None, "value_template", "val_tpl")
    on: Word = _key("ON", "payload_on", "pl_on")
    off: Word = _key("OFF", "payload_off", "pl_off")
    qos: int = 0
    off_delay: float | None = _key(None, "off_delay", "off_dly")
    expire_after: float | None = _key(None, "expire_after", "exp_aft")

    one_availability: _OneAvailability
    availability: Annotated[tuple[Availability, ...], BeforeValidator(as_list)] = _key(
        (), "availability", "avty"
    )
    availability_mode: str = _key("latest", "availability_mode", "avty_mode")

    def full_topic(self, topic: str) -> str:
        if topic.startswith("~"):
            return self.base + topic[1:]
        return topic[:-1] + self.base if topic.endswith("~") else topic


class _Device(Announcement):
    components: dict[str, dict[str, Any]] = _key({}, "components", "cmps")
    children: tuple[dict[str, Any], ...] = _key((), "child_devices", "cdevs")


def read_entities(platform: str, payload: bytes) -> list[Entity]:
    """The binary sensors in a message of the "binary_sensor" or "device" form. Raises ValidationError."""
    root = _OBJECT.validate_json(payload)
    documents = _components(root) if platform == "device" else [root]
    return [Entity.model_validate({**document, "one_availability": document}) for document in documents]


def _components(root: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Each with what it inherits, which its own keys override in either spelling."""
    device = _Device.model_validate(root)
    for owner in (device, *map(_Device.model_validate, device.children)):
        for component in owner.components.values():
            # A component that is nothing but its platform is a removal.
            if component.get("platform", component.get("p")) == "binary_sensor" and len(component) > 1:
                overridden = {key for keys in _SPELLINGS if keys & component.keys() for key in keys}
                yield {key: root[key] for key in root.keys() - overridden} | component
