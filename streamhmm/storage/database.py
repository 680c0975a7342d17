"""Opens the state privately and durably, and explains what SQLite refuses."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path

from streamhmm.errors import UserError

log = logging.getLogger(__name__)

FILE_NAME = "streamhmm.db"
FORMAT_VERSION = 1
BUSY_SECONDS = 30  # every writer keeps its transactions far shorter than this

_DAMAGED = "is damaged, and was left as it is. Restore a backup, or move its folder away to start afresh"
_TROUBLES = {
    sqlite3.SQLITE_FULL: "cannot grow because the disk is full. What it holds is intact; free some space",
    sqlite3.SQLITE_IOERR: "cannot be read or written; the disk may be full or failing",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_BUSY: "is kept locked by another program",
    sqlite3.SQLITE_READONLY: "is read-only for this user",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened; check who owns it",
}


class Database(sqlite3.Connection):
    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. Inside another transaction, it becomes part of that one."""
        if self.in_transaction:
            yield
            return
        self.execute("BEGIN IMMEDIATE")
        with self:
            yield


@contextmanager
def open_database(state_dir: Path, *, create: bool = True) -> Iterator[Database]:
    """A connection for this thread. Statements outside `transaction()` commit at once."""
    path = state_dir / FILE_NAME
    if not path.exists():
        if not create:
            raise UserError(f"{state_dir} holds no history yet; `run` or `import` starts one")
        state_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)  # SQLite gives its other files the same mode
    elif not path.stat().st_size:
        _check_emptied(path)
    try:
        with closing(sqlite3.connect(path, BUSY_SECONDS, isolation_level=None, factory=Database)) as database:
            _prepare(database, path)
            yield database
    except sqlite3.DatabaseError as error:
        if trouble := _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
            raise UserError(f"{path} {trouble} ({error})") from None
        raise


def _check_emptied(path: Path) -> None:
    """SQLite takes an empty file for a new database, and would delete the latest changes beside it."""
    changes = path.with_name(f"{path.name}-wal")
    if changes.exists() and changes.stat().st_size and not path.stat().st_size:
        raise UserError(f"{path} {_DAMAGED} (it is empty)")
    log.warning("%s was empty, so history starts afresh. If it held any, restore a backup.", path)


def _prepare(database: Database, path: Path) -> None:
    if (version := _version(database)) > FORMAT_VERSION:
        raise UserError(f"{path} has format {version}, from a newer streamhmm; upgrade to open it")
    database.execute("PRAGMA synchronous = FULL")
    database.execute("PRAGMA journal_mode = WAL")  # each time, because a restored backup is not in this mode
    if version == 0:
        with database.transaction():
            if _version(database) == 0:  # another process may have got there first
                for statement in _schema():
                    database.execute(statement)
                database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def _version(database: Database) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    return version


def _schema() -> Iterator[str]:
    for script in files("streamhmm.storage").joinpath("schema").iterdir():
        yield from script.read_text(encoding="utf-8").split(";\n")
