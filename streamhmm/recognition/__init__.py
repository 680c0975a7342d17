"""From readings to beliefs and episodes. Nothing here reads a clock, and nothing here trains."""

from streamhmm.recognition.day_one import day_one_model
from streamhmm.recognition.model import Model, load_model, save_model
from streamhmm.recognition.recogniser import Recogniser
from streamhmm.recognition.replaying import Beliefs, replay, replay_beliefs, replay_live
from streamhmm.recognition.states import STEP

__all__ = [
    "STEP",
    "Beliefs",
    "Model",
    "Recogniser",
    "day_one_model",
    "load_model",
    "replay",
    "replay_beliefs",
    "replay_live",
    "save_model",
]
