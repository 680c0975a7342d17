"""The live view: the activity, alerts, what to expect, and the sensors."""

from streamhmm.care import AlertKind
from streamhmm.home import DAY, Belief, SensorStatus
from streamhmm.labelling.messages import Message
from streamhmm.storage.alerts import Alerts
from streamhmm.storage.episodes import Episodes
from streamhmm.storage.habits import Habits
from streamhmm.storage.labels import Labels
from streamhmm.web.days import glance
from streamhmm.web.scene import Json, Scene

_RECENT_EPISODES = 4


class _Snooze(Message):
    kind: AlertKind
    hours: float


def show(scene: Scene) -> Json:
    status, alerts = scene.status, Alerts(scene.database)
    episodes = list(Episodes(scene.database).between(scene.now - DAY))[-_RECENT_EPISODES:]
    labels = Labels(scene.database).between(scene.now - DAY)
    return {
        "home": scene.config.name,
        "time": scene.stamp(scene.now),
        "activities": scene.activities,
        "meanings": status.meanings,
        "belief": status.belief and _belief(scene, status.belief),
        "today": glance(scene, scene.today),
        "recent": scene.describe(episodes[::-1], labels),
        "alerts": [
            {"time": scene.stamp(alert.time), "kind": alert.kind, "message": alert.message}
            | {"about_person": alert.kind.about_person}
            for alert in alerts.active()
        ],
        "silences": [
            {"start": scene.stamp(each.start), "end": scene.stamp(each.end), "kind": each.kind}
            for each in alerts.silences(scene.now)
        ],
        "sensors": [_sensor(scene, name, sensor) for name, sensor in status.sensors.items()],
        "sources": [
            {"name": name, "up": each.up, "detail": each.detail} for name, each in status.sources.items()
        ],
    }


def show_outlook(scene: Scene) -> Json:
    """Apart from `show`, which is asked for every second."""
    habits, belief = Habits(scene.database), scene.status.belief
    routine, forecast = habits.today(scene.now), belief and habits.forecast(belief)
    return {"routine": routine and routine._asdict(), "forecast": forecast and forecast._asdict()}


def snooze(scene: Scene) -> Json:
    wish = _Snooze.read(scene.body)
    until = Alerts(scene.database).snooze([wish.kind], scene.now, wish.hours)
    return {"until": scene.stamp(until)}


def resume(scene: Scene) -> Json:
    return {"ended": Alerts(scene.database).resume(scene.now)}


def _belief(scene: Scene, belief: Belief) -> Json:
    return {
        "activity": belief.activity,
        "confidence": round(belief.confidence, 3),
        "posterior": [[name, round(chance, 3)] for name, chance in belief.posterior.items()],
        "reasons": belief.reasons,
    }


def _sensor(scene: Scene, name: str, sensor: SensorStatus) -> Json:
    layout = scene.config.sensors[name]
    return {
        "name": name,
        "kind": layout.kind,
        "room": layout.room,
        "state": sensor.state,
        "changed": scene.stamp(sensor.changed),
        "heard": scene.stamp(sensor.heard),
        "battery_percent": sensor.battery_percent,
        "battery_low": sensor.battery_low,
    }
