"""CASAS text: `date time sensor value [activity begin|end]`, split by white space."""

import re
from collections.abc import Iterator

from streamhmm.history.cells import read_state
from streamhmm.history.formats.format import Format, label_between, row_by_row
from streamhmm.history.names import ActivityNames
from streamhmm.history.source import Source
from streamhmm.history.spool import Row
from streamhmm.home import Label, State

_LINE = re.compile(r"\s*[\d/.-]{6,10}\s+\d\d?:[\d:.]+\s+[^\s,;]+\s+[^\s,;]+(\s|$)")
_MARK = re.compile(r"""(?P<activity>.+?)(?:\s+|=")(?P<edge>begin|end)"?""", re.IGNORECASE)
_MEASUREMENT = re.compile(r"-?\d+(\.\d*)?")
_ITEM_STATES = {"PRESENT": State.OFF, "ABSENT": State.ON}  # a thing is in use while it is off its shelf
_FIELDS = 4


def recognise(source: Source) -> Format | None:
    return (
        Format(row_by_row(_events), _labels, published=True) if any(map(_LINE.match, source.head)) else None
    )


def _events(source: Source) -> Iterator[Row]:
    for line in filter(str.strip, source.lines()):
        try:
            if len(fields := line.split()) < _FIELDS:
                raise ValueError("a line needs a date, a time, a sensor and a value")
            date, clock, sensor, value = fields[:_FIELDS]
            if _MEASUREMENT.fullmatch(value):
                source.note("a measurement, such as a temperature, is neither on nor off; left out")
                continue
            state = _ITEM_STATES.get(value.upper()) or read_state(value)
            yield source.times.read(f"{date} {clock}"), source.sensors.read(sensor), state
        except ValueError as error:
            source.reject(error)


def _labels(source: Source) -> Iterator[Label]:
    names = ActivityNames(source.home)
    begun: dict[str, tuple[float, int]] = {}  # each activity under way, with its start and its line

    def abandon(activity: str) -> None:
        source.problems.reject(begun.pop(activity)[1], f"this {activity!r} begins but never ends")

    for line in source.lines():
        if len(fields := line.split()) <= _FIELDS:
            continue
        if not (mark := _MARK.fullmatch(" ".join(fields[_FIELDS:]))):
            source.note("words after the value that end in neither begin nor end are no label")
            continue
        try:
            time, activity = source.times.read(" ".join(fields[:2])), names.read(mark["activity"])
            if mark["edge"].lower() == "begin":
                if activity in begun:
                    abandon(activity)
                begun[activity] = time, source.line
            elif activity in begun:
                yield from label_between(source, begun.pop(activity)[0], time, activity)
            else:
                raise ValueError(f"this {activity!r} ends but never began")
        except ValueError as error:
            source.reject(error)
    for activity in list(begun):
        abandon(activity)
