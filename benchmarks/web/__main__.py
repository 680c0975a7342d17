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

TODAY = datetime.now(UTC).date()
YEAR = simulate(BUSY, days=366, seed=11, start=TODAY - timedelta(365))
CHATTER_DAY = 100  # on which one sensor changes every second
SETTLING_SECONDS = 75  # care alerts spend a minute of the first start studying imported history
WATCHED_SECONDS = 30
REPEATS = 5
VIEWS = {
    "Now": "now",
    "A day": f"day/{TODAY - timedelta(200)}",
    "A day of chatter": f"day/{YEAR.first_day + timedelta(CHATTER_DAY)}",
    "A month": f"month/{TODAY - timedelta(60)}",
    "A year's trends": "trends/365",
    "Teach": "teach",
    "Models": "models",
}
# Resolves, with the milliseconds that it took, in the frame that shows the view.
SHOW = """(address) => new Promise((resolve) => {
  const [began, key] = [performance.now(), address.split("/")[0]];
  new MutationObserver((_, observer) => {
    if (!document.querySelector(`main > [data-key="${key}"]`)) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
  }).observe(document, {childList: true, subtree: true});
  location.hash = address;
})"""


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


def time_view(daemon, page, name):
    """Medians, from a tap on another view until this one is drawn."""
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent():
        metrics = {each["name"]: each["value"] for each in tools.send("Performance.getMetrics")["metrics"]}
        return cpu_seconds(daemon), metrics["TaskDuration"]

    rows = []
    for _ in range(REPEATS):
        page.evaluate(SHOW, "teach" if name == "Models" else "models")
        before = spent()
        elapsed = page.evaluate(SHOW, VIEWS[name])
        rows.append([*((after - then) * 1000 for after, then in zip(spent(), before, strict=True)), elapsed])
    print(f"{name:18}" + "".join(f"{statistics.median(column):13.0f}" for column in zip(*rows, strict=True)))


def measure(folder):
    port, pty = free_port(), Pty(folder / "tty").plug()
    (path := folder / "home.toml").write_text(settings(YEAR.home, pty=pty, web_port=port, clock="system"))
    write_history(load_config(path), history())
    streamhmm("retrain", "--config", path)
    began = time.perf_counter()
    daemon = DaemonProcess(path).start()
    try:
        eventually(lambda: is_listening(port))
        seconds = time.perf_counter() - began
        print(f"the page is served after {seconds:.2f} s, {cpu_seconds(daemon):.2f} s of CPU")
        time.sleep(SETTLING_SECONDS)
        watch(daemon, "page closed", time.sleep)
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page()
            page.goto(f"http://127.0.0.1:{port}/")
            print(f"{'milliseconds':18}{'daemon CPU':>13}{'browser CPU':>13}{'elapsed':>13}")
            for name in VIEWS:
                time_view(daemon, page, name)
            page.evaluate(SHOW, "now")
            watch(daemon, "page open", lambda seconds: page.wait_for_timeout(seconds * 1000))
    finally:
        daemon.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        measure(Path(temporary))
