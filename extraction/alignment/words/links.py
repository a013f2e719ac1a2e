"""The aligner's result."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from extraction.arrays import Flags, Floats, Ints


class Links(NamedTuple):
    """Possible links between tokens, which are numbered through the whole text. Sorted by source token."""

    sources: Ints
    targets: Ints
    forward: Floats
    """The chance that the target token stems from the source token."""
    backward: Floats
    """The chance that the source token stems from the target token."""

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    @classmethod
    def none(cls) -> Self:
        return cls(*(np.empty(0, kind) for kind in (np.int32, np.int32, np.float32, np.float32)))

    def agreement(self) -> Floats:
        return self.forward * self.backward

    def where(self, chosen: Flags) -> Self:
        return type(self)(*(column[chosen] for column in self))
