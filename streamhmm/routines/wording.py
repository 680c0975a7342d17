"""Kinds of day, and days that differ from them, in plain words."""

from collections.abc import Sequence

from streamhmm.routines.days import Doing, longest_run
from streamhmm.routines.timeline import Floats, Integers


def name_kinds(usual: Floats, weekday_counts: Floats) -> list[str]:
    """Names hold no times, so that they outlast retraining. Kinds too alike to tell apart get the same one.

    `usual` is (kind, hour, Doing) shares, and `weekday_counts` is (kind, weekday).
    """
    if len(usual) == 1:
        return ["ordinary day"]
    names = [
        f"{_calendar(days)} {_whereabouts(hours)}" for hours, days in zip(usual, weekday_counts, strict=True)
    ]
    risings = [_rising(hours) for hours in usual]
    distinct = []
    for name, rising in zip(names, risings, strict=True):
        leads = [other - rising for twin, other in zip(names, risings, strict=True) if twin == name]
        distinct.append(name + (", up early" if max(leads) > 1 else ", up late" if min(leads) < -1 else ""))
    return distinct


def describe_kind(usual: Floats) -> str:
    asleep, out = _usually(usual[:14], Doing.ASLEEP), _usually(usual, Doing.OUT)
    parts = [f"up at about {asleep.stop:02}:00"] if asleep else []
    return _sentence(", ".join([*parts, f"out {_span(out)}" if out else "mostly at home"]))


def describe_difference(rare_hours: Integers, usual: Floats) -> str:
    """The longest stretch of each symbol, in order of time. A single hour is not worth telling."""
    runs = {doing: longest_run((rare_hours == doing).tolist()) for doing in Doing}
    return " ".join(
        _sentence(f"{doing.words} {_span(run)}, when usually {Doing(usual[run].sum(axis=0).argmax()).words}")
        for doing, run in sorted(runs.items(), key=lambda item: item[1].start)
        if len(run) > 1
    )


def _calendar(counts: Sequence[float]) -> str:
    weekend_share = sum(counts[5:]) / sum(counts)
    return "weekday" if weekend_share <= 0.1 else "weekend" if weekend_share >= 0.7 else "day"


def _whereabouts(usual: Floats) -> str:
    out = _usually(usual, Doing.OUT)
    if len(out) < 2:
        return "at home"
    if len(out) >= 6:
        return "away" if len(out) >= 18 else "away overnight" if out.start < 4 else "out"
    middle = (out.start + out.stop) / 2
    return f"with {'a morning' if middle < 12 else 'an afternoon' if middle < 18 else 'an evening'} out"


def _rising(usual: Floats) -> float:
    return float(usual[4:14, Doing.ASLEEP].sum())


def _usually(usual: Floats, doing: Doing) -> range:
    return longest_run((usual[:, doing] > 0.5).tolist())


def _span(hours: range) -> str:
    return f"from {hours.start:02}:00 to {hours.stop:02}:00"


def _sentence(words: str) -> str:
    return f"{words.capitalize()}."
