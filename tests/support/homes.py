"""Configurations and messages for simulated homes."""

import json

from streamhmm.home import format_time


def settings(home, *, broker=None, pty=None, web_port=None, clock="events", extra=""):
    """The sensors are on the pseudo-terminal if there is one, and otherwise on home/<sensor>."""
    lines = [f'timezone = "{home.zone.key}"', f'clock = "{clock}"', extra]
    lines += [f"web.port = {web_port}" if web_port else "web.enabled = false"]
    if broker:
        lines += ['mqtt.host = "127.0.0.1"', f"mqtt.port = {broker.port}"]
    if pty:
        lines += [f'serial.hub.port = "{pty.path}"']
    for name, sensor in home.sensors.items():
        lines += [f"[sensors.{name}]", f'kind = "{sensor.kind}"']
        lines += [f'room = "{sensor.room}"'] if sensor.room else []
        lines += ['serial = "hub"' if pty else f'topic = "home/{name}"']
    return "\n".join(lines) + "\n"


def mqtt_message(reading, zone):
    payload = {"state": reading.state, "time": format_time(reading.time, zone)}
    return f"home/{reading.sensor}", json.dumps(payload)


def serial_line(reading, zone):
    return f"{reading.sensor},{reading.state},{format_time(reading.time, zone)}\n".encode()
