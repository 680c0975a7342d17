"""The daemon's status as it last stored it, for other commands to read."""

from pydantic import TypeAdapter, ValidationError

from streamhmm.home import Status
from streamhmm.storage.database import Database
from streamhmm.storage.documents import Documents

_STATUS = "status"
_REQUEST = "status request"
_FORMAT = TypeAdapter(Status)


class StoredStatus:
    """Storing every change would wear the card, so a reader asks for a fresh one."""

    def __init__(self, database: Database) -> None:
        self._documents = Documents(database)

    def request(self) -> None:
        self._documents.put(_REQUEST)

    def is_requested(self) -> bool:
        return self._documents.get(_REQUEST) is not None

    def put(self, status: Status) -> None:
        self._documents.put(_STATUS, _FORMAT.dump_json(status))
        self._documents.remove(_REQUEST)

    def get(self) -> Status | None:
        """None if there is none, or it is damaged: the daemon will store another."""
        try:
            return _FORMAT.validate_json(self._documents.get(_STATUS) or b"")
        except ValidationError:
            return None
