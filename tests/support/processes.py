"""The product's own commands, as real processes."""

import csv
import io
import signal
import subprocess
import sys

from tests.support.waiting import eventually

COMMAND = [sys.executable, "-m", "streamhmm"]


def streamhmm(*arguments, check=True):
    done = subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=150)
    assert "Traceback" not in done.stderr, done.stderr
    assert not (check and done.returncode), done.stderr
    return done


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


class DaemonProcess:
    def __init__(self, config):
        self.config = config
        self.process = None
        self._log = config.with_suffix(".log")

    @property
    def log(self):
        return self._log.read_text()

    def start(self, command=COMMAND, **options):
        with self._log.open("w") as log:
            arguments = [*command, "run", "--config", self.config]
            self.process = subprocess.Popen(arguments, stdout=log, stderr=log, **options)
        return self

    def wait_for_log(self, text):
        eventually(lambda: text in self.log or self.process.poll() is not None)
        assert text in self.log, self.log
        return self

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        status = self.process.wait(30)
        assert "Traceback" not in self.log, self.log
        return status

    def export(self, what):
        return rows(streamhmm("export", what, "--config", self.config).stdout)
