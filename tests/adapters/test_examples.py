"""Replays the examples in every device file, as they are and damaged."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.adapters.families import EXAMPLES, FAMILIES, check_example, decoder_for, play
from tests.adapters.mutations import mutations_of


def test_every_family_has_examples():
    assert [name for name, family in FAMILIES.items() if not family.examples] == []


@pytest.mark.parametrize(("adapter", "example"), EXAMPLES, ids=[f"{name}: {e.about}" for name, e in EXAMPLES])
def test_example(adapter, example):
    check_example(adapter, example)


def damaged(payload):
    cut = st.integers(0, len(payload))
    spliced = st.builds(
        lambda start, noise, end: payload[:start] + noise + payload[end:], cut, st.binary(), cut
    )
    if payload.startswith(b"{") and payload.endswith(b"}"):
        return spliced | mutations_of(json.loads(payload)).map(lambda document: json.dumps(document).encode())
    return spliced


@settings(max_examples=120)
@given(st.data())
def test_a_damaged_message_gives_sound_reports_or_is_malformed(data):
    adapter, example = data.draw(st.sampled_from(EXAMPLES))
    decoder = decoder_for(adapter, example)
    for step in example.steps:
        outcome = play(decoder, step.topic, data.draw(damaged(step.payload.encode())))
        for report in [] if outcome in ("nothing", "malformed") else outcome:
            assert report.on is None or report.available is not None
            assert report.battery_percent is None or 0 <= report.battery_percent <= 100
