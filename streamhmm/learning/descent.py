"""Fits a classifier to examples by Adam (Kingma and Ba, 2015), with dropout on the features."""

import numpy as np

from streamhmm.learning.examples import Examples
from streamhmm.recognition.packing import Array
from streamhmm.recognition.scorer import Network

HIDDEN_UNITS = 24
UPDATES, BATCH = 1500, 128
RATE = 0.01
DECAY = 1e-3  # pulls the weights towards where they started
DROPOUT = 0.25  # so that no one sensor is relied on
MASKS = 1024  # drawn once and reused, because random numbers cost more than the update itself


def fit_network(examples: Examples, activities: int, start: Network | None) -> Network:
    chance = np.random.default_rng(0)
    features, targets = examples.features, np.eye(activities, dtype=np.float32)[examples.activities]
    anchor = start or Network(
        np.zeros((features.shape[1] + 1, activities + HIDDEN_UNITS), np.float32),
        np.zeros((HIDDEN_UNITS, activities), np.float32),
    )
    # Only features that ever occur are touched, and they are centred, which makes descent much faster.
    used = np.flatnonzero(features.any(axis=0))
    features = features[:, used]
    centre = features.mean(axis=0)
    anchors = [anchor.inputs[used], anchor.inputs[-1] + centre @ anchor.inputs[used], anchor.outputs]
    inputs, bias, outputs = weights = [each.copy() for each in anchors]
    if start is None:
        for random in (inputs[:, activities:], outputs):
            random += chance.normal(0, 0.1, random.shape)

    # Half of an example's weight goes into how often it is drawn, and half into how hard it pulls.
    roots = np.sqrt(examples.weights)
    pulls = (roots * roots.sum() / examples.weights.sum() / BATCH).astype(np.float32)
    masks = (chance.random((MASKS + BATCH, len(used)), np.float32) > DROPOUT) / np.float32(1 - DROPOUT)
    adam = _Adam(weights)
    for update, batch in enumerate(chance.choice(len(roots), (UPDATES, BATCH), p=roots / roots.sum())):
        seen = features[batch] * masks[chance.integers(MASKS) :][:BATCH] - centre
        units = seen @ inputs + bias
        hidden = np.maximum(units[:, activities:], 0)
        errors = (_softmax(units[:, :activities] + hidden @ outputs) - targets[batch]) * pulls[batch, None]
        blame = np.hstack([errors, errors @ outputs.T * (hidden > 0)])
        slopes = [
            seen.T @ blame + DECAY * (inputs - anchors[0]),
            blame.sum(axis=0),
            hidden.T @ errors + DECAY * (outputs - anchors[2]),
        ]
        adam.descend(slopes, RATE * (1 - update / UPDATES))

    fitted = anchor.inputs.copy()
    fitted[used], fitted[-1] = inputs, bias - centre @ inputs
    return Network(_without_dust(fitted), _without_dust(outputs))


class _Adam:
    MEAN_KEPT, SQUARE_KEPT = 0.9, 0.99

    def __init__(self, weights: list[Array]) -> None:
        self._parts = [(each, np.zeros_like(each), np.zeros_like(each)) for each in weights]
        self._updates = 0

    def descend(self, slopes: list[Array], rate: float) -> None:
        self._updates += 1
        rate *= (1 - self.SQUARE_KEPT**self._updates) ** 0.5 / (1 - self.MEAN_KEPT**self._updates)
        for (weights, mean, square), slope in zip(self._parts, slopes, strict=True):
            slope += 1e-12  # keeps the squares clear of the tiny numbers that processors are slow with
            mean += (1 - self.MEAN_KEPT) * (slope - mean)
            square += (1 - self.SQUARE_KEPT) * (slope * slope - square)
            weights -= rate * mean / (np.sqrt(square) + 1e-8)


def _softmax(scores: Array) -> Array:
    weights = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -20))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def _without_dust(weights: Array) -> Array:
    return np.where(np.abs(weights) < 1e-6, np.float32(0), weights)
