"""Messages that wait for phones. Each phone has its own copy, so one that fails makes no other ring twice."""

from collections.abc import Iterable
from hashlib import sha256

from pydantic import SecretStr

from streamhmm.home.alerts import Notice
from streamhmm.storage.database import Database

MAX_WAITING = 200  # for each phone; the oldest make way


class Notices:
    def __init__(self, database: Database, phones: Iterable[SecretStr]) -> None:
        self._database = database
        self._digests = {url: sha256(url.get_secret_value().encode()).hexdigest()[:16] for url in phones}

    def add(self, notice: Notice) -> None:
        for digest in self._digests.values():
            self._database.execute("INSERT INTO notices VALUES (NULL, ?, ?, ?, ?)", (digest, *notice))
            self._database.execute(
                """DELETE FROM notices WHERE id IN
                   (SELECT id FROM notices WHERE phone = ? ORDER BY id DESC LIMIT -1 OFFSET ?)""",
                (digest, MAX_WAITING),
            )

    def waiting(self, phone: SecretStr) -> dict[int, Notice]:
        """By id, oldest first."""
        query = "SELECT id, title, body, urgent FROM notices WHERE phone = ? ORDER BY id"
        rows = self._database.execute(query, (self._digests[phone],))
        return {number: Notice(title, body, bool(urgent)) for number, title, body, urgent in rows}

    def remove(self, ids: Iterable[int]) -> None:
        self._database.executemany("DELETE FROM notices WHERE id = ?", ((each,) for each in ids))

    def forget_other_phones(self) -> None:
        places = ", ".join("?" * len(self._digests))
        self._database.execute(
            f"DELETE FROM notices WHERE phone NOT IN ({places})", [*self._digests.values()]
        )
