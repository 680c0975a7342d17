"""The one entry point: a configuration in, then messages in and reports out."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Any

from paho.mqtt.matcher import MQTTMatcher

from streamhmm.adapters.binding import Binding
from streamhmm.adapters.channel import Channel
from streamhmm.adapters.family import Family, family_files
from streamhmm.adapters.payloads import Malformed
from streamhmm.config import Config, load_toml
from streamhmm.config.sensors import SensorConfig
from streamhmm.errors import UserError, suggest
from streamhmm.home import Report

# How long a sensor that only ever says on stays on: longer than a radio's burst of repeats.
PULSE_SECONDS = 10.0
CACHED_TOPICS = 128  # whose wildcard matches are remembered


class Decoder:
    """Reports that give a level or an availability also say whether the sensor is available, all told."""

    def __init__(self, config: Config) -> None:
        self._sensors = config.sensors
        self._files = family_files(config.devices_dir)
        self._load = cache(lambda adapter: load_toml(self._files[adapter], Family))
        self._bindings: dict[str, Binding] = {}
        self._topics: dict[str, Channel] = defaultdict(Channel)
        self._ports: dict[str, Channel] = defaultdict(Channel)
        for name, sensor in config.sensors.items():
            try:
                self._add(name, sensor, config)
            except ValueError as error:
                raise UserError(f"sensors.{name}: {error}") from None
        self.topics = list(self._topics)  # the filters to subscribe to
        wild = {topic: self._topics.pop(topic) for topic in self.topics if "+" in topic or "#" in topic}
        self._match_wildcards = _wildcard_matcher(wild) if wild else None

    def source_of(self, sensor: str) -> str:
        port = self._sensors[sensor].serial
        return "mqtt" if port is None else f"serial.{port}"

    def auto_off(self, sensor: str) -> float | None:
        """Ask after each report: a first message can show that a sensor never says off."""
        settings = self._sensors[sensor]
        seconds = settings.auto_off or self._bindings[sensor].family.auto_off.get(settings.kind)
        return seconds or (PULSE_SECONDS if self._bindings[sensor].pulses else None)

    def expire_after(self, sensor: str) -> float | None:
        return self._sensors[sensor].expire_after or self._bindings[sensor].family.expire_after

    def mqtt(self, topic: str, payload: bytes) -> list[Report]:
        """Empty if the message says nothing of our sensors; raises Malformed if it should have."""
        channels = [self._topics[topic]] if topic in self._topics else []
        if self._match_wildcards:
            channels += self._match_wildcards(topic)
        return _decode(channels, topic, payload)

    def serial(self, port_name: str, line: bytes) -> list[Report]:
        """As `mqtt`, for one line from [serial.<port_name>]."""
        return _decode([self._ports[port_name]], "", line) if port_name in self._ports else []

    def decode(self, source: str, topic: str | None, payload: bytes) -> list[Report]:
        """Either of the two, for a source named as `source_of` names it. A serial line has no topic."""
        if topic is None:
            return self.serial(source.removeprefix("serial."), payload)
        return self.mqtt(topic, payload)

    def _add(self, name: str, sensor: SensorConfig, config: Config) -> None:
        binding = self._bindings[name] = Binding(name, sensor, self._family_of(sensor), config.home.zone)
        for route in binding.routes:
            if route.topic and config.mqtt is None:
                raise ValueError("it is read over MQTT, so the file needs an [mqtt] section")
            channel = self._topics[route.topic] if route.topic else self._ports[sensor.serial or ""]
            channel.add(route)

    def _family_of(self, sensor: SensorConfig) -> Family:
        if sensor.adapter is None and sensor.topic is None and sensor.serial is None:
            raise ValueError("it has no source; give it a topic, a serial port, or an adapter and a device")
        transport = "mqtt" if sensor.serial is None else "serial"
        adapter = transport if sensor.adapter is None else sensor.adapter
        if adapter not in self._files:
            raise ValueError(f"there is no adapter {adapter!r}; {suggest(adapter, self._files)}")
        family = self._load(adapter)
        if family.transport != transport:
            need = "needs" if family.transport == "serial" else "reads MQTT, and has no use for"
            raise ValueError(f"the adapter {adapter!r} {need} the key serial")
        return family


def _wildcard_matcher(channels: dict[str, Channel]) -> Callable[[str], list[Channel]]:
    matcher: Any = MQTTMatcher()  # type: ignore[no-untyped-call]
    for topic_filter, channel in channels.items():
        matcher[topic_filter] = channel
    return lru_cache(CACHED_TOPICS)(lambda topic: list(matcher.iter_match(topic)))


def _decode(channels: Iterable[Channel], topic: str, payload: bytes) -> list[Report]:
    reports: list[Report] = []
    faults: list[str] = []
    if payload := payload.strip():  # an empty one only clears a retained message
        for channel in channels:
            channel.decode(topic, payload, reports, faults)
    if faults and not reports:
        raise Malformed(faults[0])
    return reports
