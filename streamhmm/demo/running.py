"""Runs the demo in a temporary folder, and leaves nothing behind."""

import logging
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.live import Live

from streamhmm.daemon.service import Service
from streamhmm.demo.lines import Lines
from streamhmm.demo.playing import Player
from streamhmm.demo.screen import Screen
from streamhmm.demo.stage import HISTORY_DAYS, Stage, set_stage
from streamhmm.demo.watching import Display, Picture, Watcher

_NEXT_STEP = "That home was simulated. To start on a real one: streamhmm init"


def run_demo(port: int, speed: float, seconds: float, on_terminal: bool) -> None:
    logging.getLogger("streamhmm").setLevel(logging.WARNING)  # the display tells of episodes
    for number in (signal.SIGTERM, signal.SIGHUP):  # until the daemon listens for them itself
        signal.signal(number, signal.default_int_handler)
    with suppress(KeyboardInterrupt), TemporaryDirectory(prefix="streamhmm-demo-") as folder:
        print(f"Simulating a home, and {HISTORY_DAYS} days of its history...", flush=True)
        stage = set_stage(Path(folder), port)
        address = f"http://127.0.0.1:{stage.config.web.port}/"
        introduction = [
            f"This home is simulated, and plays at {speed:g} times real speed or more.",
            f"Its page is at {address}",
        ]
        lines = nullcontext(Lines(stage, introduction).show)
        with _screen(stage, address) if on_terminal else lines as display:
            _play(stage, display, speed, seconds)
    print(_NEXT_STEP)


def _play(stage: Stage, display: Display, speed: float, seconds: float) -> None:
    def show(picture: Picture) -> None:
        display(picture)
        if player.is_finished or player.played_seconds >= seconds:
            service.stop()

    player = Player(stage.readings, stage.curtain, speed)
    service = Service(stage.config_path, stage.config, sources=[player], followers=[Watcher(stage, show)])
    service.run()


@contextmanager
def _screen(stage: Stage, address: str) -> Iterator[Display]:
    # Retraining is another process, whose words would land in the middle of the picture.
    with ExitStack() as stack:
        errors = stack.enter_context(os.fdopen(os.dup(sys.stderr.fileno())))
        stack.callback(os.dup2, errors.fileno(), sys.stderr.fileno())
        log = stack.enter_context(stage.config_path.with_name("log").open("w"))
        os.dup2(log.fileno(), sys.stderr.fileno())
        live = stack.enter_context(Live(screen=True, auto_refresh=False, redirect_stderr=False))
        yield Screen(stage, address, live).show
