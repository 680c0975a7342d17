"""Small named values: checkpoints, the daemon's status, and requests to it from other commands."""

from streamhmm.storage.database import Database

RETRAIN_REQUEST = "retrain request"  # while this exists, the daemon starts a retraining as soon as it can


class Documents:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, name: str) -> bytes | None:
        row = self._database.execute("SELECT content FROM documents WHERE name = ?", (name,)).fetchone()
        return row[0] if row else None

    def put(self, name: str, content: bytes = b"") -> None:
        """Writing what is there already costs the disk nothing."""
        self._database.execute(
            """INSERT INTO documents VALUES (?, ?) ON CONFLICT (name)
               DO UPDATE SET content = excluded.content WHERE content != excluded.content""",
            (name, content),
        )

    def remove(self, name: str) -> None:
        self._database.execute("DELETE FROM documents WHERE name = ?", (name,))

    def remove_all(self, prefix: str) -> None:
        self._database.execute("DELETE FROM documents WHERE instr(name, ?) = 1", (prefix,))
