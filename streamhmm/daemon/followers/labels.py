"""Takes and undoes labels by MQTT, and answers each command."""

import json

from streamhmm.daemon.follower import Follower, Host
from streamhmm.errors import UserError
from streamhmm.home import Label, format_time
from streamhmm.labelling import LabelRequest
from streamhmm.labelling.messages import Message
from streamhmm.storage.clock import home_time
from streamhmm.storage.labels import Labels


class _Undo(Message):
    id: int | None = None


class LabelsFollower(Follower):
    name = "labels"

    def __init__(self, host: Host, checkpoint: bytes | None) -> None:
        self._host = host
        self._labels = Labels(host.database)
        self._commands = {host.config.topic("label"): self._add, host.config.topic("label/undo"): self._undo}
        self.topics = tuple(self._commands)

    def hear(self, topic: str, payload: bytes, *, retained: bool) -> None:
        if retained or not payload:  # an old command that the broker kept, or somebody clearing it
            return
        try:
            self._answer(self._commands[topic](payload))
        except UserError as error:
            self._answer({"result": "refused", "error": str(error)})
            raise ValueError(str(error)) from None

    def _add(self, payload: bytes) -> dict[str, object]:
        config = self._host.config
        now = home_time(config, self._host.database, self._host.status().belief)
        known = (*self._host.activities, *config.activities, *self._labels.activities())
        label = LabelRequest.read(payload).resolve(now, config.home.zone, known)
        return self._result("added", self._labels.add(label), label)

    def _undo(self, payload: bytes) -> dict[str, object]:
        return self._result("undone", *self._labels.undo(_Undo.read(payload).id))

    def _result(self, result: str, label_id: int, label: Label) -> dict[str, object]:
        start, end = (format_time(edge, self._host.config.home.zone) for edge in label[:2])
        return {"result": result, "id": label_id, "activity": label.activity, "start": start, "end": end}

    def _answer(self, answer: dict[str, object]) -> None:
        self._host.publish(self._host.config.topic("label/result"), json.dumps(answer), retain=False)
