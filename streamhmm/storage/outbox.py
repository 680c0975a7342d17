"""Messages that wait on disk until the broker has them."""

from typing import NamedTuple

from streamhmm.storage.database import Database


class Letter(NamedTuple):
    id: int
    topic: str
    payload: str


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, topic: str, payload: str) -> None:
        self._database.execute("INSERT INTO outbox (topic, payload) VALUES (?, ?)", (topic, payload))

    def after(self, letter_id: int, limit: int) -> list[Letter]:
        query = "SELECT * FROM outbox WHERE id > ? ORDER BY id LIMIT ?"
        return [Letter(*row) for row in self._database.execute(query, (letter_id, limit))]

    def remove_through(self, letter_id: int) -> None:
        self._database.execute("DELETE FROM outbox WHERE id <= ?", (letter_id,))
