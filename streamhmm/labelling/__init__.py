"""From what a person says to a label, whether by page, command or MQTT; and what is worth asking them."""

from streamhmm.labelling.questions import choose_questions, label_over
from streamhmm.labelling.requests import LabelRequest

__all__ = ["LabelRequest", "choose_questions", "label_over"]
