"""The time to decode one message, beside the time that the json module takes just to parse it.

python -m benchmarks.decoding
"""

import json
import time
from functools import partial
from timeit import repeat

from streamhmm.adapters import Decoder
from streamhmm.config import Config

CALLS = 20_000
SENSOR_COUNTS = (3, 2000)
# The keys of sensor n, and a message from sensor 1.
CASES = {
    "generic, JSON with a time": (
        lambda n: {"topic": f"home/{n}"},
        ("home/1", b'{"state":"on","time":"2026-03-04T07:15:02+01:00"}'),
    ),
    "zigbee2mqtt": (
        lambda n: {"adapter": "zigbee2mqtt", "device": str(n)},
        (
            "zigbee2mqtt/1",
            b'{"battery":80,"illuminance":12,"linkquality":72,"occupancy":true,"voltage":3005}',
        ),
    ),
    "rtl_433, one topic for all": (
        lambda n: {"adapter": "rtl_433", "device": f"Kerui-Security/{n}"},
        ("rtl_433/pi/events", b'{"time":"2026-03-04 07:15:02","model":"Kerui-Security","id":1,"opened":1}'),
    ),
    "generic, bare": (lambda n: {"topic": f"home/{n}"}, ("home/1", b"on")),
    "serial line": (lambda n: {"serial": "hub"}, ("hub", b"1,on")),
}


def microseconds(call):
    return min(repeat(call, timer=time.process_time, number=CALLS, repeat=5)) / CALLS * 1e6


def decoding(keys, message, count):
    sensors = {str(n): keys(n) for n in range(count)}
    decoder = Decoder(Config(mqtt={}, serial={"hub": {"port": "unused"}}, sensors=sensors))
    decode = partial(decoder.serial if message[0] == "hub" else decoder.mqtt, *message)
    assert [report.sensor for report in decode()] == ["1"]
    return decode


def main():
    print(f"{'µs of CPU':28}", *(f"{count:5} sensors" for count in SENSOR_COUNTS), "   json.loads")
    for name, (keys, message) in CASES.items():
        calls = [decoding(keys, message, count) for count in SENSOR_COUNTS]
        if message[1].startswith(b"{"):
            calls.append(partial(json.loads, message[1]))
        print(f"{name:28}", *(f"{microseconds(call):13.1f}" for call in calls))


if __name__ == "__main__":
    main()
