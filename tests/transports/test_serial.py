import pytest

from streamhmm.config.sources import SerialConfig
from streamhmm.transports.serial import IN_USE, SerialSource
from streamhmm.transports.source import Dropped, Message
from tests.support.rig import FakeMachine
from tests.support.waiting import eventually


@pytest.fixture
def machine():
    return FakeMachine()


@pytest.fixture
def opened(pty, machine):
    source = SerialSource("hub", SerialConfig(port=pty.path), machine.monotonic)
    assert source.poll() == []
    yield source
    source.close()


def gather(source, count):
    arrivals = []
    eventually(lambda: arrivals.extend(source.poll()) or len(arrivals) >= count)
    return arrivals


@pytest.mark.parametrize("piece", [1, 7, 3000])
def test_lines_are_the_same_however_they_are_split(opened, pty, machine, piece):
    machine.pass_time(1)
    assert opened.poll()[0].up
    data, arrivals = b"bed,on\r\n\n" + b"x" * 2500 + b"\ndoor,off\nunfinished", []
    for start in range(0, len(data), piece):
        pty.write(data[start : start + piece])
        arrivals += opened.poll()
    arrivals += gather(opened, 3 - len(arrivals))
    assert arrivals == [Message(b"bed,on"), Dropped("oversized"), Message(b"door,off")]


def test_a_line_already_under_way_at_opening_is_not_trusted(opened, pty, machine):
    pty.write(b"12;1;1;0;16;1\n112;1;1;0;16;0\n")
    eventually(lambda: pty.unread_bytes() > 20)
    machine.pass_time(1)
    assert gather(opened, 2)[1:] == [Message(b"112;1;1;0;16;0")]


def test_a_second_reader_is_turned_away(opened, pty):
    (change,) = SerialSource("hub", SerialConfig(port=pty.path)).poll()
    assert change.detail.endswith(IN_USE)
