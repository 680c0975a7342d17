import os
import re
import signal
import socket
import subprocess
import termios

import pytest

from streamhmm.demo.playing import Player
from streamhmm.home import HOUR, Reading, State
from tests.support.processes import COMMAND
from tests.web.site import fetch


@pytest.fixture
def start_demo(tmp_path):
    """With the port that it asks for busy. Whatever happens, it must leave no file behind."""
    started = []

    def start(*arguments, stdout=subprocess.PIPE):
        command = [*COMMAND, "demo", "--port", str(busy.getsockname()[1]), *arguments]
        environment = os.environ | {"TMPDIR": str(tmp_path), "TERM": "xterm-256color", "PYTHONUTF8": "1"}
        streams = {"stdin": subprocess.DEVNULL, "stdout": stdout, "stderr": subprocess.PIPE}
        started.append(subprocess.Popen(command, cwd=tmp_path, env=environment, text=True, **streams))
        return started[-1]

    with socket.create_server(("127.0.0.1", 0)) as busy:
        yield start
    for demo in started:
        demo.kill()
    assert list(tmp_path.iterdir()) == []


def test_in_a_pipe_it_prints_lines_serves_weeks_of_history_and_ends_by_itself(start_demo):
    demo = start_demo("--seconds", "5", "--speed", "2000")
    port = next(int(found[1]) for line in demo.stdout if (found := re.search(r"127.0.0.1:(\d+)", line)))
    now = fetch(port, "/api/now").json
    assert now["home"] == "Simulated home"
    nights = fetch(port, "/api/trends/30").json["measures"]["sleep"][:-1]
    assert all(4 < hours < 12 for hours in nights)
    today = fetch(port, f"/api/days/{now['today']['date']}").json
    assert not any(sensor["unavailable"] for sensor in today["sensors"])
    output = demo.stdout.read()
    assert demo.wait() == 0, demo.stderr.read()
    assert re.search(r"sensor +bed off", output)
    assert re.search(r"posterior +sleeping \d+%, \w+ \d+%", output)
    assert re.search(r"episode +sleeping for", output)
    assert "simulated" in output
    assert "\x1b" not in output


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_cleanly_while_it_sets_up(start_demo, how):
    demo = start_demo()
    demo.stdout.readline()
    demo.send_signal(how)
    assert (demo.communicate()[1], demo.returncode) == ("", 0)


def test_on_a_terminal_it_draws_until_ctrl_c_and_gives_the_screen_back(start_demo):
    ours, its = os.openpty()
    termios.tcsetwinsize(its, (24, 80))
    demo, drawn = start_demo(stdout=its), b""
    while b"Activities" not in drawn:
        drawn += os.read(ours, 65536)
    assert all(word in drawn for word in (b"simulated", b"http://127.0.0.1:", b"front_door", b"sleeping"))
    demo.send_signal(signal.SIGINT)
    while b"streamhmm init" not in drawn:
        drawn += os.read(ours, 65536)
    assert b"\x1b[?1049l" in drawn
    assert (demo.communicate()[1], demo.returncode) == ("", 0)


def test_the_player_keeps_its_pace_but_hurries_through_lulls():
    readings = [Reading(time, "bed", state) for time, state in [(0, State.ON), (8 * HOUR, State.OFF)]]
    clock = iter(tick / 10 for tick in range(10**6))
    now = 0.0
    player = Player(iter(readings), curtain=0, speed=100, monotonic=lambda: now)
    lines, paces = [], []
    for now in clock:
        before = player.now
        lines += [arrival.payload for arrival in player.poll()[1 if now == 0 else 0 :]]
        paces.append(player.now - before)
        if player.is_finished:
            break
    assert b"bed,off,1970-01-01T08:00:00+00:00" in lines
    assert now < 8 * HOUR / 100 / 5
    assert paces[-1] <= 20.001
