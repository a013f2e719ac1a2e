"""Fits a head to the encoder's vectors, with dropout and Adam."""

import numpy as np

from extraction.arrays import Floats
from extraction.languages.tagging.head import Head
from extraction.languages.tagging.perceptron import TAGS
from extraction.languages.text import Tags

HIDDEN = 384
EPOCHS, BATCH, RATE = 5, 256, 2e-3
INPUT_DROPOUT = 0.15


def train_head(vectors: Floats, tags: Tags) -> Head:
    random = np.random.default_rng(0)
    width = vectors.shape[1]
    mean, spread = vectors[::10].mean(axis=0, dtype=np.float32), vectors[::10].std(axis=0, dtype=np.float32)
    parameters = [
        random.standard_normal((width, HIDDEN), np.float32) / width**0.5,
        np.zeros(HIDDEN, np.float32),
        random.standard_normal((HIDDEN, TAGS), np.float32) / HIDDEN**0.5,
        np.zeros(TAGS, np.float32),
    ]
    moments = [(np.zeros_like(values), np.zeros_like(values)) for values in parameters]
    order = np.concatenate([random.permutation(len(tags)) for _ in range(EPOCHS)])
    for step, start in enumerate(range(0, len(order), BATCH), 1):
        batch = order[start : start + BATCH]
        kept = random.random((len(batch), width), np.float32) > INPUT_DROPOUT
        inputs = (vectors[batch] - mean) / (spread * (1 - INPUT_DROPOUT)) * kept
        rate = RATE * (1 - start / len(order)) * (1 - 0.999**step) ** 0.5 / (1 - 0.9**step)
        gradients = _gradients(Head(*parameters), inputs, tags[batch])
        for values, gradient, (first, second) in zip(parameters, gradients, moments, strict=True):
            first += 0.1 * (gradient - first)
            second += 0.001 * (gradient * gradient - second)
            values -= rate * first / (np.sqrt(second) + 1e-8)
    # Standardising the input is linear, so the first layer absorbs it.
    weights = parameters[0] / spread[:, None]
    return Head(weights, parameters[1] - mean @ weights, *parameters[2:])


def _gradients(head: Head, inputs: Floats, tags: Tags) -> list[Floats]:
    hidden = head.hidden(inputs)
    errors = np.exp(head.output(hidden))
    errors[np.arange(len(tags)), tags] -= 1
    hidden_errors = errors @ head.output_weights.T * (hidden > 0)
    return [inputs.T @ hidden_errors, hidden_errors.sum(axis=0), hidden.T @ errors, errors.sum(axis=0)]
