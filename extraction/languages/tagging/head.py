"""A small network that reads parts of speech off the encoder's vectors, in any of its languages."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np

from extraction.arrays import Floats

FORMAT = 1


@dataclass(frozen=True)
class Head:
    hidden_weights: Floats
    hidden_biases: Floats
    output_weights: Floats
    output_biases: Floats

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:
            if stored["format"] != FORMAT:
                raise ValueError(f"{path} was trained for another version of the tagger.")
            return cls(*(stored[name].astype(np.float32) for name in cls.__dataclass_fields__))

    def save(self, path: Path) -> None:
        halved = {name: values.astype(np.float16) for name, values in asdict(self).items()}
        np.savez_compressed(path, format=FORMAT, **halved)

    def hidden(self, vectors: Floats) -> Floats:
        return np.maximum(vectors @ self.hidden_weights + self.hidden_biases, 0)

    def output(self, hidden: Floats) -> Floats:
        scores = hidden @ self.output_weights + self.output_biases
        scores -= scores.max(axis=1, keepdims=True)
        return scores - np.log(np.exp(scores).sum(axis=1, keepdims=True))

    def log_probabilities(self, vectors: Floats) -> Floats:
        """A row for each token, a column for each tag."""
        return self.output(self.hidden(vectors))
