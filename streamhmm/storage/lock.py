"""One daemon to a state. The kernel frees the lock however the daemon ends."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from streamhmm.errors import UserError


class StateInUseError(UserError):
    pass


@contextmanager
def daemon_lock(state_dir: Path) -> Iterator[None]:
    path = state_dir / "daemon.lock"
    path.touch(mode=0o600)
    with path.open() as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise StateInUseError(f"another daemon is already running on {state_dir}") from None
        yield


def daemon_is_running(state_dir: Path) -> bool:
    try:
        with daemon_lock(state_dir):
            return False
    except StateInUseError:
        return True
