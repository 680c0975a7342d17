"""Labels: asking for the most useful ones, taking them and undoing them."""

from streamhmm.home import DAY
from streamhmm.labelling import LabelRequest, choose_questions
from streamhmm.storage.episodes import Episodes
from streamhmm.storage.labels import Labels
from streamhmm.web.scene import Json, Scene

_QUESTIONS = 4
_MEMORY = 2 * DAY  # nobody recalls an older half hour
_LISTED_LABELS = 12


def show(scene: Scene) -> Json:
    labels = Labels(scene.database)
    episodes = Episodes(scene.database).between(scene.now - _MEMORY)
    return {
        "questions": scene.describe(choose_questions(episodes, labels.between(), _QUESTIONS), []),
        "labels": [
            {"id": key} | scene.stretch(label) for key, label in labels.latest(_LISTED_LABELS).items()
        ],
    }


def add(scene: Scene) -> Json:
    label = LabelRequest.read(scene.body).resolve(scene.now, scene.zone, scene.activities)
    return {"id": Labels(scene.database).add(label)} | scene.stretch(label)


def undo(scene: Scene, label_id: str) -> Json:
    key, label = Labels(scene.database).undo(int(label_id))
    return {"id": key} | scene.stretch(label)
