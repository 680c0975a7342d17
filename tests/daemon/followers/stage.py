"""Stands in for the daemon round one follower: a real database, a clock to move, and what was published."""

from streamhmm.config import Config
from streamhmm.daemon.follower import Turn
from streamhmm.home import UNKNOWN, Belief, BuiltIn, Reading, State

SENSORS = {
    "door": {"kind": "entrance"},
    "flap": {"kind": "entrance", "pets": True},
    "phone": {"kind": "presence"},
    "bed": {"kind": "bed"},
}


class Stage:
    def __init__(self, follower_class, database, now=1_800_000_000.0, **settings):
        self.config = Config.model_validate({"timezone": "UTC", "sensors": SENSORS, **settings})
        self.database = database
        self.meanings = {activity.value: activity for activity in BuiltIn}
        self.activities = tuple(self.meanings)
        self.now = now
        self.sent = []
        self._follower_class = follower_class
        self._checkpoint = None
        self._checkpoint_due = False
        self.restart()

    def publish(self, topic, payload, *, retain=True):
        assert retain
        self.sent.append((topic, payload))

    def checkpoint_this_turn(self):
        self._checkpoint_due = True

    def restart(self):
        """As after a crash: only a checkpoint that the follower asked for survives."""
        self.follower = self._follower_class(self, self._checkpoint)
        self.follower.connected()

    def adopt(self, meanings):
        self.activities = tuple(meanings)
        self.meanings = {name: meaning for name, meaning in meanings.items() if meaning}
        self.follower.refresh()
        self._commit()

    def hear(self, topic, payload, retained=False):
        assert topic in self.follower.topics
        self.follower.hear(topic, payload.encode(), retained=retained)
        self._commit()

    def turn(self, activity, confidence=0.99, readings=(), episodes=()):
        doubt = (1 - confidence) / (len(self.activities) - 1)
        posterior = dict.fromkeys(self.activities, doubt) | {activity: confidence}
        belief = Belief(self.now, activity, confidence, {} if activity == UNKNOWN else posterior)
        readings = [Reading(self.now, sensor, State(state)) for sensor, state in readings]
        self.follower.follow(Turn(readings, episodes, belief))
        self._commit()

    def spend(self, minutes, activity, confidence=0.99):
        for _ in range(round(minutes * 12)):
            self.now += 5
            self.turn(activity, confidence)

    def payloads(self, topic):
        return [payload for sent_to, payload in self.sent if sent_to == topic]

    def _commit(self):
        if self._checkpoint_due:
            self._checkpoint, self._checkpoint_due = self.follower.checkpoint(), False
