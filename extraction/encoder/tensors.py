"""A safetensors file as a memory map, so that only the rows in use of a huge embedding table are read."""

import json
from pathlib import Path

import numpy as np

from extraction.arrays import Floats


def mapped_tensors(path: Path) -> dict[str, Floats]:
    """The 32-bit tensors, by name."""
    file = np.asarray(np.memmap(path, mode="r"))
    start = 8 + int.from_bytes(file[:8].tobytes(), "little")
    return {
        name: file[start:][slice(*entry["data_offsets"])].view("<f4").reshape(entry["shape"])
        for name, entry in json.loads(file[8:start].tobytes()).items()
        if entry.get("dtype") == "F32"
    }
