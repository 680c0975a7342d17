"""Home Assistant's "what I am doing now" select. Its label is stored at once, and grows while it holds."""

from streamhmm.daemon.follower import Host, Turn
from streamhmm.home import MINUTE, Label
from streamhmm.homeassistant.discovery import label_choices
from streamhmm.homeassistant.labelling import NOT_SET, OpenLabel
from streamhmm.storage.labels import Labels

_GROWTH_SECONDS = MINUTE
_SLIP_SECONDS = 10  # a choice that is changed this soon was a slip of the finger


class LabelSelect:
    def __init__(self, host: Host, topic: str, label: OpenLabel | None) -> None:
        self._host = host
        self._topic = topic
        self._labels = Labels(host.database)
        self.label = label

    def choose(self, choice: str, now: float) -> None:
        if choice not in self._choices():
            raise ValueError("that is not one of the select's options")
        if self.label and self.label.activity == choice:
            return
        if self.label and now - self.label.start < _SLIP_SECONDS:
            self._labels.remove(self.label.id)
        elif self.label:
            self._labels.move_end(self.label.id, now)
        if choice == NOT_SET:
            self._set(None)
        else:
            end = now + _GROWTH_SECONDS
            label_id = self._labels.add(Label(now, end, choice))
            self._set(OpenLabel(label_id, choice, self._host.meanings.get(choice), now, end))

    def follow(self, turn: Turn) -> None:
        if not (label := self.label):
            return
        now, latest_end = turn.belief.time, label.follow(turn.episodes)
        if now >= latest_end:
            self._labels.move_end(label.id, latest_end)
            self._set(None)
        elif now >= label.stored_end + _GROWTH_SECONDS:
            label.stored_end = now
            if not self._labels.move_end(label.id, now):  # undone elsewhere
                self._set(None)

    def drop_if_vanished(self) -> None:
        if self.label and self.label.activity not in self._choices():
            self._set(None)

    def show(self) -> None:
        self._host.publish(self._topic, self.label.activity if self.label else NOT_SET)

    def _choices(self) -> list[str]:
        return label_choices(self._host.config, self._host.activities)

    def _set(self, label: OpenLabel | None) -> None:
        self.label = label
        self._host.checkpoint_this_turn()
        self.show()
