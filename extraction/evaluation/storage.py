"""A comparison on disk: plain arrays, with the texts as JSON."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from extraction.evaluation.comparison import Comparison
from extraction.evaluation.matching import Matching

FORMAT = 1
"""A stored comparison can always be made again, so a reader that meets another format does that."""

TABLES = ("proposed", "expected", "aside", "contexts")
TEXT_COLUMNS = ("source", "target")


def save(comparison: Comparison, path: Path) -> None:
    traits = {name: value for name, value in vars(comparison).items() if name not in TABLES}
    arrays: dict[str, Any] = {"traits": _packed(traits)}
    for table in TABLES:
        for name, column in getattr(comparison, table).items():
            arrays[f"{table}.{name}"] = (
                _packed(column.tolist()) if name in TEXT_COLUMNS else column.to_numpy()
            )
    path.parent.mkdir(parents=True, exist_ok=True)
    np.savez(path, allow_pickle=False, **arrays)


def load(path: Path) -> Comparison:
    columns: dict[str, dict[str, Any]] = {table: {} for table in TABLES}
    with np.load(path) as arrays:
        traits = _unpacked(arrays["traits"])
        for key in arrays:
            table, _, name = key.partition(".")
            if name in TEXT_COLUMNS:
                columns[table][name] = pd.Series(_unpacked(arrays[key]), dtype=object)
            elif name:
                columns[table][name] = arrays[key]
    tables = {table: pd.DataFrame(columns[table], copy=False) for table in TABLES}
    return Comparison(**tables, **traits | {"matching": Matching(traits["matching"])})


def _packed(value: object) -> np.ndarray:
    return np.frombuffer(json.dumps(value, ensure_ascii=False).encode(), np.uint8)


def _unpacked(array: np.ndarray) -> Any:
    return json.loads(array.tobytes())
