"""Word pairs that betray a translation: numbers, names and cognates, then pairs learnt from the text."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from extraction.alignment.beads import Array
from extraction.arrays import bounds_of, ranges
from extraction.languages.base import unaccented
from extraction.languages.text import Tokens
from extraction.terms.measures import association

STEM_LENGTH = 5
MOST_TEACHING_BEADS = 20_000
LONGEST_TEACHING_BEAD = 100
LEAST_ASSOCIATION = 15.0
PRIOR_RELIABILITY = 0.7


def stem(word: str) -> str:
    """Enough of a word to outlast inflection, and to meet its cognates."""
    plain = unaccented(word).lower()
    return plain[:STEM_LENGTH] if plain.isalpha() else plain.replace(",", ".")


def stem_matrices(source: Tokens, target: Tokens) -> tuple[csr_array, csr_array]:
    """Which sentences hold which stems. A stem has the same column on both sides."""
    columns: dict[str, int] = {}
    stems = [
        np.array([columns.setdefault(stem(word), len(columns)) for word in side.vocabulary], np.int32)[
            side.forms
        ]
        for side in (source, target)
    ]
    first, second = (
        csr_array(
            (np.ones(len(ids), bool), (side.sentence_of, ids)), shape=(len(side.sentences), len(columns))
        ).astype(np.int32)
        for side, ids in zip((source, target), stems, strict=True)
    )
    return first, second


def union_of_rows(matrix: csr_array, starts: Array, ends: Array) -> csr_array:
    return (sum_of_rows(starts, ends, matrix.shape[0]) @ matrix > 0).astype(np.int32)


def sum_of_rows(starts: Array, ends: Array, size: int) -> csr_array:
    """The matrix whose product with another adds up that one's rows from each start to each end."""
    columns, bounds = ranges(starts, ends), bounds_of(ends - starts)
    return csr_array((np.ones(len(columns), np.int8), columns, bounds), shape=(len(starts), size))


@dataclass(frozen=True)
class Clues:
    stems: tuple[Array, Array]
    """For the source and the target, each clue's column."""
    reliability: tuple[Array, Array]
    """The chance that the translation of a sentence with this side's stem has the other side's."""
    chance: Array
    """The same for an unrelated sentence."""

    @classmethod
    def alike(cls, source: csr_array, target: csr_array) -> Self:
        counts = source.sum(axis=0), target.sum(axis=0)
        shared = np.flatnonzero(counts[0] * counts[1])
        first, second = counts[0][shared], counts[1][shared]
        joint = PRIOR_RELIABILITY * np.minimum(first, second)
        chance = np.sqrt(first / (source.shape[0] + 10) * second / (target.shape[0] + 10))
        return cls((shared, shared), (joint / first, joint / second), chance)

    @classmethod
    def learn(cls, source: csr_array, target: csr_array, beads: Array) -> Self:
        """Stems spelt alike, weighed by how they fare in the beads, and stems that keep company."""
        beads = beads[:: len(beads) // MOST_TEACHING_BEADS + 1]
        left = union_of_rows(source, beads[:, 0], beads[:, 1])
        right = union_of_rows(target, beads[:, 2], beads[:, 3])
        short = np.flatnonzero(np.maximum(left.sum(axis=1), right.sum(axis=1)) <= LONGEST_TEACHING_BEAD)
        left, right = left[short], right[short]
        rows, columns = _companions(left, right)
        alike = cls.alike(source, target)
        free = ~np.isin(alike.stems[0], rows) & ~np.isin(alike.stems[1], columns)
        guess = [np.append(np.zeros(len(rows)), side[free]) for side in alike.reliability]
        rows, columns = np.append(rows, alike.stems[0][free]), np.append(columns, alike.stems[1][free])
        left, right = left[:, rows], right[:, columns]
        joint = (left * right).sum(axis=0)
        first, second = source.sum(axis=0)[rows], target.sum(axis=0)[columns]
        return cls(
            (rows, columns),
            (
                (joint + 2 * guess[0]) / (left.sum(axis=0) + 2),
                (joint + 2 * guess[1]) / (right.sum(axis=0) + 2),
            ),
            np.sqrt(first / (source.shape[0] + 10) * second / (target.shape[0] + 10)),
        )

    def when_missing(self, side: int) -> Array:
        """The log odds of each clue on this side alone. The sides tell one story, so each counts half."""
        return np.log((1 - self._trusted(side)) / (1 - self.chance)) / 2

    def gains(self) -> Array:
        when_met = np.log(np.sqrt(self._trusted(0) * self._trusted(1)) / self.chance)
        return when_met - self.when_missing(0) - self.when_missing(1)

    def _trusted(self, side: int) -> Array:
        return np.maximum(np.minimum(self.reliability[side], 0.95), self.chance)


def _companions(left: csr_array, right: csr_array) -> tuple[Array, Array]:
    """The pairs of stems that are each other's strongest associate."""
    together = (left.T @ right).tocoo()
    repeated = together.data >= 3
    rows, columns = together.row[repeated], together.col[repeated]
    counts = left.sum(axis=0)[rows], right.sum(axis=0)[columns]
    strength = association(together.data[repeated], *counts, max(left.shape[0], 1))
    order = np.argsort(-strength, kind="stable")[: np.count_nonzero(strength > LEAST_ASSOCIATION)]
    rows, columns = rows[order], columns[order]
    best = np.intersect1d(np.unique(rows, return_index=True)[1], np.unique(columns, return_index=True)[1])
    return rows[best], columns[best]
