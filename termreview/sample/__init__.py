"""A ready-made project: a car manual in five languages, with a model-labelled gold list."""

from pathlib import Path

DATA = Path(__file__).parent / "data"
