"""How the names in a file meet the names in the configuration."""

import json
import logging
import unicodedata
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from functools import lru_cache

from streamhmm.errors import UserError
from streamhmm.history.cells import read_name, slug
from streamhmm.history.problems import quote
from streamhmm.home import BuiltIn, Home, check_activity_name

log = logging.getLogger(__name__)

BINARY_SENSOR = "binary_sensor."  # starts the ids of Home Assistant's on/off entities
MAX_SENSORS = 10_000
MAX_SENSOR_NAME_LENGTH = 255
_MAX_LISTED = 20
_MIN_LIKENESS = 0.55


class _Names:
    """Gives each name one spelling: the known one, or else the first in the file."""

    def __init__(self, known: Mapping[str, str]) -> None:
        self._exact = {unicodedata.normalize("NFC", name): current for name, current in known.items()}
        self._loose = {_loosely(name): current for name, current in known.items()}
        self.strangers: dict[str, str] = {}

    def known(self, name: str) -> str | None:
        return self._exact.get(name) or self._loose.get(_loosely(name))

    def stranger(self, name: str) -> str:
        return self.strangers.setdefault(_loosely(name), name)


def _loosely(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().replace(" ", "_").replace("-", "_")


class ActivityNames:
    def __init__(self, home: Home) -> None:
        own = {alias: name for name in home.meanings for alias in (slug(name), name)}
        self._names = _Names({name.value: name.value for name in BuiltIn} | own)

    def read(self, cell: str) -> str:
        name = check_activity_name(read_name(cell))
        return self._names.known(name) or self._names.stranger(name)


class SensorNames:
    def __init__(self, file_name: str, home: Home) -> None:
        self._file_name = file_name
        self._home = home
        self._names = _Names(home.current_names)
        self._found: set[str] = set()
        self.read = lru_cache(maxsize=MAX_SENSORS)(self._read)

    def configured(self, name: str) -> str | None:
        return self._names.known(name) or self._names.known(name.lower().removeprefix(BINARY_SENSOR))

    def _read(self, cell: str) -> str:
        name = read_name(cell)
        if not name:
            raise ValueError("the sensor has no name")
        if current := self.configured(name):
            self._found.add(current)
            return current
        if not name.isprintable() or len(name) > MAX_SENSOR_NAME_LENGTH:
            limit = f"at most {MAX_SENSOR_NAME_LENGTH} printable characters"
            raise ValueError(f"{quote(name)} cannot name a sensor; a name has {limit}")
        if len(self._names.strangers) >= MAX_SENSORS:
            raise UserError(f"{self._file_name}: it names more than {MAX_SENSORS:,} sensors")
        return self._names.stranger(name)

    def report(self) -> None:
        """Point out the sensors that are not configured, and refuse a file that has no others."""
        strangers = list(self._names.strangers.values())
        if not strangers or not self._home.sensors:
            return
        listed = ", ".join(map(quote, strangers[:_MAX_LISTED]))
        if len(strangers) > _MAX_LISTED:
            listed += f" and {len(strangers) - _MAX_LISTED} more"
        advice = "".join(f"\n  {line}" for line in self._advice(strangers))
        if not self._found:
            raise UserError(f"{self._file_name}: none of its sensors is configured: {listed}{advice}")
        log.warning("%s: sensors that are not configured play no part: %s%s", self._file_name, listed, advice)

    def _advice(self, strangers: list[str]) -> list[str]:
        missing = [name for name in self._home.sensors if name not in self._found]
        advice = []
        for name, stranger in _likely_pairs(missing[:_MAX_LISTED], strangers):
            formerly = json.dumps([*self._home.sensors[name].formerly, stranger], ensure_ascii=False)
            advice.append(
                f"If {quote(stranger)} is your {quote(name)}, give that sensor formerly = {formerly}"
            )
        return advice or [
            'To use one, configure it, or give a configured sensor formerly = ["its name here"]'
        ]


def _likely_pairs(names: list[str], strangers: list[str]) -> Iterator[tuple[str, str]]:
    """The most alike come first, and neither side is paired twice."""
    taken: set[str] = set()
    for likeness, name, other in sorted(
        ((_likeness(a, b), a, b) for a in names for b in strangers), reverse=True
    ):
        if likeness >= _MIN_LIKENESS and taken.isdisjoint((name, other)):
            taken.update((name, other))
            yield name, other


def _likeness(name: str, stranger: str) -> float:
    """A shared word counts for more than any number of shared letters."""
    ours, theirs = slug(name), slug(stranger.removeprefix(BINARY_SENSOR))
    return len(set(ours.split("_")) & set(theirs.split("_"))) + SequenceMatcher(a=ours, b=theirs).ratio()
