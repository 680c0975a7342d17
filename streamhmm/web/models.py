"""What each retraining decided; retraining now, and going back."""

from streamhmm.storage.documents import RETRAIN_REQUEST, Documents
from streamhmm.storage.models import Models, model_name, starting_model
from streamhmm.web.scene import Json, Scene

_LISTED_DECISIONS = 30


def show(scene: Scene) -> Json:
    models = Models(scene.database)
    return {
        "in_use": models.current_id(),
        "retraining": scene.status.retraining or Documents(scene.database).get(RETRAIN_REQUEST) is not None,
        "kept": [{"id": key, "time": scene.stamp(made)} for key, made in models.kept().items()],
        "decisions": [
            {"time": scene.stamp(time), "outcome": outcome, "reason": reason, "model": model_name(model_id)}
            for time, outcome, reason, model_id in models.history(_LISTED_DECISIONS)
        ],
    }


def retrain(scene: Scene) -> Json:
    Documents(scene.database).put(RETRAIN_REQUEST)
    return {}


def roll_back(scene: Scene, model_id: str) -> Json:
    return {"reason": Models(scene.database).roll_back(int(model_id)).reason}


def reset(scene: Scene) -> Json:
    starting_model(scene.config)  # its file may have gone since
    return {"reason": Models(scene.database).reset().reason}
