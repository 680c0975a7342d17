"""One daemon to a state. The kernel frees the lock however the daemon ends."""

import fcntl
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from streamhmm.errors import UserError

TRIES = 10  # another command holds the lock for an instant while it looks


@contextmanager
def daemon_lock(state_dir: Path) -> Iterator[None]:
    _path(state_dir).touch(mode=0o600)
    with _path(state_dir).open("rb") as lock:
        for _ in range(TRIES):
            if _take(lock, fcntl.LOCK_EX):
                yield
                return
            time.sleep(0.02)
    raise UserError(f"another daemon is already running on {state_dir}")


def daemon_is_running(state_dir: Path) -> bool:
    if not _path(state_dir).exists():
        return False
    with _path(state_dir).open("rb") as lock:
        return not _take(lock, fcntl.LOCK_SH)


def _path(state_dir: Path) -> Path:
    return state_dir / "daemon.lock"


def _take(lock: BinaryIO, mode: int) -> bool:
    try:
        fcntl.flock(lock, mode | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
