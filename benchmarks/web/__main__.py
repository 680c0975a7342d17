"""The page over a year of a busy home: each view's loading time, and the daemon's memory and CPU.

python -m benchmarks.web        (Linux, with Chromium on PATH)
"""

import shutil
import statistics
import tempfile
import time
from datetime import UTC, datetime, timedelta
from heapq import merge
from itertools import takewhile
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.daemon.footprint import cpu_seconds, kernel_figure
from streamhmm.config import load_config
from streamhmm.demo.stage import write_history
from streamhmm.home import DAY, Reading, State
from streamhmm.simulation import BUSY, simulate
from tests.support.homes import settings
from tests.support.ports import Pty
from tests.support.processes import DaemonProcess, streamhmm
from tests.support.waiting import eventually, free_port, is_listening
from tests.web.site import fetch

TODAY = datetime.now(UTC).date()
YEAR = simulate(BUSY, days=366, seed=11, start=TODAY - timedelta(365))
CHATTER_DAY = 100  # on which one sensor changes every second
WATCHED_SECONDS = 30
REPEATS = 5
MONTH = TODAY - timedelta(60)
VIEWS = {  # each one's address on the page, and its data
    "Now": ("now", "now"),
    "A day": (f"day/{TODAY - timedelta(200)}", f"days/{TODAY - timedelta(200)}"),
    "A day of chatter": (
        f"day/{YEAR.first_day + timedelta(CHATTER_DAY)}",
        f"days/{YEAR.first_day + timedelta(CHATTER_DAY)}",
    ),
    "A month": (f"month/{MONTH}", f"months/{MONTH}"),
    "A year's trends": ("trends/365", "trends/365"),
    "Teach": ("teach", "questions"),
    "Models": ("models", "models"),
}
# From the start of navigation until the frame that shows the view.
NOTE_WHEN_DRAWN = """
window.drawn = new Promise((resolve) => new MutationObserver(() => {
  if (document.querySelector("main > .stack")) requestAnimationFrame(() => resolve(performance.now()));
}).observe(document, {childList: true, subtree: true}));
"""


def history():
    start, now = YEAR.midnight(CHATTER_DAY), time.time()
    chatter = (Reading(start + n, "wardrobe", (State.ON, State.OFF)[n % 2]) for n in range(DAY))
    return takewhile(lambda reading: reading.time < now, merge(YEAR.stream(), chatter))


def watch(daemon, state, wait):
    before = cpu_seconds(daemon)
    wait(WATCHED_SECONDS)
    share = (cpu_seconds(daemon) - before) / WATCHED_SECONDS
    resident, peak = (kernel_figure(daemon, "status", name) / 1024 for name in ("VmRSS", "VmHWM"))
    print(f"{state}: {resident:.1f} MB resident, {peak:.1f} MB at most, {share:.2%} of one core")


def time_view(daemon, port, browser, name):
    view, data = VIEWS[name]
    before = cpu_seconds(daemon)
    sizes = [len(fetch(port, f"/api/{data}").body) for _ in range(REPEATS)]
    daemon_ms = (cpu_seconds(daemon) - before) / REPEATS * 1000
    loads = []
    for _ in range(REPEATS):
        with browser.new_page() as page:  # with an empty cache
            page.add_init_script(NOTE_WHEN_DRAWN)
            page.goto(f"http://127.0.0.1:{port}/#{view}")
            loads.append(page.evaluate("window.drawn"))
    print(f"{name:18}{max(sizes) / 1000:8.1f}{daemon_ms:16.0f}{statistics.median(loads):16.0f}")


def measure(folder):
    port, pty = free_port(), Pty(folder / "tty").plug()
    (path := folder / "home.toml").write_text(settings(YEAR.home, pty=pty, web_port=port, clock="system"))
    write_history(load_config(path), history())
    streamhmm("retrain", "--config", path)
    began = time.perf_counter()
    daemon = DaemonProcess(path).start()
    try:
        eventually(lambda: is_listening(port))
        print(f"the page is served after {time.perf_counter() - began:.2f} s")
        time.sleep(2)
        watch(daemon, "page closed", time.sleep)
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            print(f"{'view':18}{'kB':>8}{'daemon CPU, ms':>16}{'first load, ms':>16}")
            for name in VIEWS:
                time_view(daemon, port, browser, name)
            page = browser.new_page()
            page.goto(f"http://127.0.0.1:{port}/")
            watch(daemon, "page open", lambda seconds: page.wait_for_timeout(seconds * 1000))
    finally:
        daemon.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        measure(Path(temporary))
