"""The few operations that copy or rewrite history."""

import sqlite3
from pathlib import Path

from streamhmm.errors import UserError
from streamhmm.home import Home
from streamhmm.storage.database import Database

_STRETCHES = ("episodes", "labels")


def back_up(database: Database, path: Path) -> None:
    """Write one consistent, private copy of the state, without holding up the daemon."""
    try:
        path.touch(mode=0o600, exist_ok=False)
    except FileExistsError:
        raise UserError(f"{path} exists already, and a backup never overwrites") from None
    try:
        database.execute("VACUUM INTO ?", (str(path.absolute()),))
    except BaseException as error:
        path.unlink()
        if getattr(error, "sqlite_errorcode", 0) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE):
            raise UserError(f"{path} could not be written; its disk may be full ({error})") from None
        raise


def forget_before(database: Database, time: float, most_rows: int) -> bool:
    """Delete some of the history before `time`, and say whether any is left."""
    for table in (*_STRETCHES, "imported", "silences"):
        database.execute(f'DELETE FROM {table} WHERE "end" < ?', (time,))
    database.execute("DELETE FROM alerts WHERE cleared < ?", (time,))
    # The last row stays, or its id would be given out again and confuse the checkpoint.
    query = """DELETE FROM journal WHERE id IN (
                   SELECT id FROM journal WHERE time < ? AND id < (SELECT max(id) FROM journal) LIMIT ?)"""
    return database.execute(query, (time, most_rows)).rowcount == most_rows


def reinvert(database: Database, home: Home, sensor: str, inverted: bool, since: float) -> int:
    """Read the sensor's recorded values with or without `invert` from now on; return how many changed."""
    query = """UPDATE journal SET inverted = :inverted
               WHERE sensor = :name AND time >= :since AND inverted != :inverted AND value IS NOT NULL
                 AND received IS NOT NULL"""
    with database.transaction():
        return sum(
            database.execute(query, {"inverted": inverted, "name": name, "since": since}).rowcount
            for name in (sensor, *home.sensors[sensor].formerly)
        )


def redate(database: Database, since: float, seconds: float, earliest: float) -> None:
    """Move back everything dated `since` or later, which a clock that ran ahead had put in the future."""
    values = {"since": since, "seconds": seconds, "earliest": earliest}

    def moved(column: str) -> str:
        return f"{column} = iif({column} >= :since, max({column} - :seconds, :earliest), {column})"

    database.execute(f"UPDATE journal SET {moved('time')} WHERE time >= :since", values)
    for table in _STRETCHES:
        both = ", ".join(map(moved, ("start", '"end"')))
        database.execute(
            f'UPDATE OR IGNORE {table} SET {both} WHERE coalesce("end", start) >= :since', values
        )
    both = ", ".join(map(moved, ("time", "cleared")))
    database.execute(f"UPDATE OR IGNORE alerts SET {both} WHERE coalesce(cleared, time) >= :since", values)
    database.execute('DELETE FROM episodes WHERE start >= :since OR "end" <= start', values)
    # What had not settled is lost, so the last episode is left open to reach the next.
    database.execute('UPDATE episodes SET "end" = NULL WHERE start = (SELECT max(start) FROM episodes)')
