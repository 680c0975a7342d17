from contextlib import suppress
from zoneinfo import ZoneInfo

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from streamhmm.errors import UserError
from streamhmm.home import format_time, parse_time
from streamhmm.labelling import LabelRequest

ZONE = ZoneInfo("Europe/Madrid")
NOW = parse_time("2026-03-30T12:00", ZONE)  # a Monday, the day after the clocks went forward


def resolve(start, end="now", activity="cooking"):
    request = LabelRequest.read({"activity": activity, "start": start, "end": end})
    return request.resolve(NOW, ZONE, ["cooking", "Piano"])


@pytest.mark.parametrize(
    ("start", "end", "meant"),
    [
        ("7:30", "08:00", "03-30T07:30+02 03-30T08:00+02"),
        ("23:00", "7am", "03-29T23:00+02 03-30T07:00+02"),
        ("18:00", "18:40", "03-29T18:00+02 03-29T18:40+02"),
        ("12am", "12 PM", "03-30T00:00+02 03-30T12:00+02"),
        ("20m ago", "now", "03-30T11:40+02 03-30T12:00+02"),
        ("1 hour 30 min ago", "0.5h", "03-30T10:30+02 03-30T11:30+02"),
        ("Yesterday 6:15pm", "19:00", "03-29T18:15+02 03-29T19:00+02"),
        ("sat 23:00", "07:00", "03-28T23:00+01 03-29T07:00+02"),
        ("monday 14:00", "friday 09:00", "03-23T14:00+01 03-27T09:00+01"),
        ("2026-03-04 9:00", "today 10:00", "03-04T09:00+01 03-30T10:00+02"),
        ("2026-03-04T08:00Z", "2026-03-04T10:00:00", "03-04T09:00+01 03-04T10:00+01"),
        ("11:00", "12:01", "03-30T11:00+02 03-30T12:00+02"),
    ],
)
def test_times_are_read_as_people_mean_them(start, end, meant):
    stamps = [format_time(edge, ZONE) for edge in resolve(start, end)[:2]]
    assert " ".join(stamp[5:16] + stamp[19:22] for stamp in stamps) == meant


@pytest.mark.parametrize(
    ("start", "end", "cause"),
    [
        ("11:30", "12:30", "ends in the future"),
        ("today 13:00", "now", "is in the future"),
        ("09:40", "09:00", "not after the start"),
        ("12:05", "now", "nearly a day ago"),
        ("now", "now", "not after the start"),
        ("2025-03-30T11:00", "now", "at most 31 days"),
        ("0001-01-02T11:00", "12:00", "1970"),
        ("teatime", "now", "'teatime' is not a time"),
        ("25:00", "now", "not a time"),
        ("13pm", "now", "not a time"),
        ("someday 10:00", "now", "not a time"),
        ("1" * 500, "now", "start: .*100 characters"),
    ],
)
def test_a_slip_is_refused_with_its_cause(start, end, cause):
    with pytest.raises(UserError, match=cause):
        resolve(start, end)


@pytest.mark.parametrize(("said", "stored"), [(" Cooking ", "cooking"), ("piano", "Piano"), ("Tea", "Tea")])
def test_a_known_activity_keeps_its_spelling(said, stored):
    assert resolve("11:00", activity=said).activity == stored


@pytest.mark.parametrize("activity", ["", "  ", "Unknown", "a\nb", "x" * 65])
def test_a_name_that_cannot_serve_is_refused(activity):
    with pytest.raises(UserError):
        resolve("11:00", activity=activity)


WORDS = st.lists(
    st.sampled_from(
        ["now", "9999d", "1m", " ", "ago", "7:30", "pm", "sun ", "0001-01-01", "9999-12-31", "T", "+23:59"]
    ),
    max_size=4,
).map("".join)


@given(WORDS, WORDS)
@example("0001-01-01", "7:30")
@example("0001-01-01T00:00+23:59", "7:30")
@example("1m" * 49 + "x", "now")
def test_any_words_give_a_past_stretch_or_a_clear_refusal(start, end):
    with suppress(UserError):
        label = resolve(start, end)
        assert 0 <= label.start < label.end <= NOW
