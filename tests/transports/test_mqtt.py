import signal
import tracemalloc

import pytest

from streamhmm.config.sources import MqttConfig
from streamhmm.transports.broker_login import BrokerLogin, read_password
from streamhmm.transports.mqtt import MqttSource
from streamhmm.transports.source import Message
from tests.support.rig import FakeMachine
from tests.support.waiting import eventually


@pytest.fixture
def machine():
    return FakeMachine()


@pytest.fixture
def dial(mosquitto, machine):
    login = BrokerLogin(MqttConfig(host="127.0.0.1", port=mosquitto.port))
    return lambda: MqttSource(login, ["bed"], session="test", monotonic=machine.monotonic)


@pytest.fixture
def source(dial):
    connected = dial()
    eventually(lambda: (connected.poll(), connected.ready)[1])
    yield connected
    connected.close()


def test_a_stalled_broker_costs_no_memory_and_gets_the_newest_state_in_the_end(mosquitto, source):
    subscriber = mosquitto.client("state")
    mosquitto._process.send_signal(signal.SIGSTOP)
    tracemalloc.start()
    try:
        for number in range(2000):
            source.publish("state", f"{number:20000}")
        assert tracemalloc.get_traced_memory()[0] < 1e6
    finally:
        tracemalloc.stop()
        mosquitto._process.send_signal(signal.SIGCONT)
    eventually(lambda: (source.poll(), [int(m.payload) for m in subscriber.messages[-1:]] == [1999])[1])


def test_a_backlog_stays_one_however_slowly_it_is_stored(mosquitto, source, dial, machine):
    source.close()
    sensor = mosquitto.client()
    for number in range(200):
        sensor.publish("bed", str(number))
    source, heard = dial(), []

    def take_a_slow_turn():
        if messages := [arrival for arrival in source.poll() if isinstance(arrival, Message)]:
            heard.extend(messages)
            machine.pass_time(1)
        source.acknowledge()
        return len(heard) == 200

    eventually(take_a_slow_turn)
    source.close()
    assert all(message.backlog for message in heard)


def test_a_password_file_may_come_from_windows(tmp_path):
    (path := tmp_path / "password").write_bytes("\ufeffsecret\r\n".encode())
    assert read_password(MqttConfig(username="pi", password_file=path)) == "secret"
