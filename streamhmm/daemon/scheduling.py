"""Runs `retrain` as a child of low priority: on schedule, and when somebody asks."""

import logging
import os
import subprocess
import sys
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from streamhmm.config import Config
from streamhmm.daemon.intake.clocks import Machine
from streamhmm.home import HOUR, local_date
from streamhmm.storage.database import Database
from streamhmm.storage.documents import RETRAIN_REQUEST, Documents

log = logging.getLogger(__name__)

LAST_START = "last scheduled retraining"
MAX_SECONDS = 6 * HOUR  # a child that hangs must not block every later night


class Scheduling:
    def __init__(self, config: Config, config_path: Path, database: Database, machine: Machine) -> None:
        self._config = config
        self._config_path = config_path.absolute()
        self._documents = Documents(database)
        self._machine = machine
        self._child: subprocess.Popen[bytes] | None = None
        self._deadline = 0.0

    @property
    def is_running(self) -> bool:
        return self._child is not None

    def check(self) -> None:
        if self._child is None:
            if self._is_due() or self._documents.get(RETRAIN_REQUEST) is not None:
                self._documents.remove(RETRAIN_REQUEST)
                self._start()
        elif (status := self._child.poll()) is not None:
            self._child = None
            if status:
                log.warning("Retraining failed with status %d; the model in use stays.", status)
        elif self._machine.monotonic() > self._deadline:
            self._child.kill()

    def close(self) -> None:
        if self._child:
            self._child.terminate()
            self._child.wait()
            self._child = None

    def _is_due(self) -> bool:
        """A night that the daemon slept through is made up for when it wakes."""
        schedule, zone, now = self._config.retraining, self._config.home.zone, self._machine.time()
        # A model that changed at some moment of real time would make a played stream unrepeatable.
        if not schedule.every_days or self._config.clock == "events":
            return False
        last = float(self._documents.get(LAST_START) or "inf")
        if last <= now:
            due = datetime.combine(local_date(last, zone), schedule.at, zone)
            due += timedelta(days=schedule.every_days - (due.timestamp() > last))
            if now < due.timestamp():
                return False
        self._documents.put(LAST_START, repr(now).encode())
        return last <= now

    def _start(self) -> None:
        log.info("Retraining.")
        # Without -P, a clone in the current folder would be imported in place of the installed package.
        command = [sys.executable, "-P", "-m", "streamhmm", "retrain", "--config", str(self._config_path)]
        try:
            # Its verdict belongs in the log, which is standard error.
            self._child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=sys.__stderr__)
        except OSError as error:
            log.warning("Retraining could not be started (%s); the model in use stays.", error.strerror)
            return
        self._deadline = self._machine.monotonic() + MAX_SECONDS
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, self._child.pid, 19)
            # When memory runs out, the kernel should end the child rather than the daemon.
            Path(f"/proc/{self._child.pid}/oom_score_adj").write_text("1000")
