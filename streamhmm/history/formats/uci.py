"""The text files of the UCI data set "ADLs Recognition Using Binary Sensors": one interval to a line."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from streamhmm.history.cells import slug
from streamhmm.history.formats.format import Format, label_between, row_by_row
from streamhmm.history.names import ActivityNames
from streamhmm.history.source import Source
from streamhmm.history.spool import Row
from streamhmm.home import BuiltIn, Label, Reading, State

_TIME_FIELDS = 4  # the date and time of the start, and of the end


def recognise(source: Source) -> Format | None:
    for number, (header, rule) in enumerate(pairwise(source.head), 1):
        if not rule.startswith("---"):
            continue
        if slug(header) == "start_time_end_time_location_type_place":
            return Format(row_by_row(partial(_events, number + 1)), refine_events=_merged, published=True)
        if slug(header) == "start_time_end_time_activity":
            return Format(labels=partial(_labels, number + 1), refine_labels=_idle_between, published=True)
    return None


def _events(skip: int, source: Source) -> Iterator[Row]:
    # Three sensors may all be called Door, and only their places tell them apart.
    sensors = {(fields[0], fields[2]) for line in source.lines(skip) if len(fields := _names(line)) == 3}
    namesakes = Counter(location for location, _ in sensors)
    for line in filter(str.strip, source.lines(skip)):
        try:
            start, end = _interval(source, line)
            if len(fields := _names(line)) != 3:
                raise ValueError("the times should be followed by a location, a type and a place")
            if end < start:
                raise ValueError("this ends before it starts")
            location, _, place = fields
            in_full = f"{location}_{place}"
            needs_place = namesakes[location] > 1 or source.sensors.configured(in_full)
            sensor = source.sensors.read(in_full if needs_place else location)
            yield start, sensor, State.ON
            yield end, sensor, State.OFF
        except ValueError as error:
            source.reject(error)


def _labels(skip: int, source: Source) -> Iterator[Label]:
    names = ActivityNames(source.home)
    for line in filter(str.strip, source.lines(skip)):
        try:
            yield from label_between(source, *_interval(source, line), names.read("_".join(_names(line))))
        except ValueError as error:
            source.reject(error)


def _interval(source: Source, line: str) -> tuple[float, float]:
    fields = line.split()
    return source.times.read(" ".join(fields[:2])), source.times.read(" ".join(fields[2:_TIME_FIELDS]))


def _names(line: str) -> list[str]:
    return [slug(field) for field in line.split()[_TIME_FIELDS:]]


def _merged(readings: Iterator[Reading]) -> Iterator[Reading]:
    """A sensor is on while any of its intervals lasts."""
    lasting: Counter[str] = Counter()
    for reading in readings:
        before = lasting[reading.sensor]
        lasting[reading.sensor] += 1 if reading.state is State.ON else -1
        if not before or not lasting[reading.sensor]:
            yield reading


def _idle_between(labels: list[Label]) -> list[Label]:
    """These diaries are complete, so a gap in one means that none of its activities went on."""
    gaps = [Label(a.end, b.start, BuiltIn.IDLE.value) for a, b in pairwise(labels) if a.end < b.start]
    return sorted(labels + gaps)
