"""Arithmetic on tables of vectors."""

import numpy as np
from numba import njit

from extraction.arrays import Floats, Ints


@njit(cache=True, nogil=True)
def add_rows(sums: Floats, groups: Ints, rows: Floats) -> None:
    for row in range(len(rows)):
        for column in range(rows.shape[1]):
            sums[groups[row], column] += rows[row, column]


def summed_by_group(groups: Ints, rows: Floats, count: int) -> Floats:
    sums = np.zeros((count, rows.shape[1]), np.float32)
    add_rows(sums, groups, rows)
    return sums


def ridge(inputs: Floats, outputs: Floats, penalty: float) -> Floats:
    """The linear map that best predicts `outputs` from `inputs`."""
    gram = inputs.T @ inputs + penalty * np.eye(inputs.shape[1], dtype=np.float32)
    return np.linalg.solve(gram, inputs.T @ outputs).astype(np.float32)
