"""The aligner's result."""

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
    def drained(cls, parts: list[Self]) -> Self:
        """Join the parts, taking each off the list, so that the links are never all held twice."""
        end = sum(len(part.sources) for part in parts)
        joined = cls._make(np.empty(end, column.dtype) for column in cls.none())
        while parts:
            part = parts.pop()
            start = end - len(part.sources)
            for whole, column in zip(joined, part, strict=True):
                whole[start:end] = column
            end = start
        return joined

    @classmethod
    def none(cls) -> Self:
        return cls(
            np.empty(0, np.int32), np.empty(0, np.int32), np.empty(0, np.float32), np.empty(0, np.float32)
        )

    def agreement(self) -> Floats:
        return self.forward * self.backward

    def where(self, chosen: Flags) -> Self:
        return type(self)(
            self.sources[chosen], self.targets[chosen], self.forward[chosen], self.backward[chosen]
        )

    def of_wholes(self, source_owners: Ints, target_owners: Ints) -> Self:
        """From links between parts to links between the tokens that own them. A pair may then recur."""
        sources, targets = source_owners[self.sources], target_owners[self.targets]
        source_shares, target_shares = (
            np.float32(1) / np.bincount(owners).astype(np.float32)
            for owners in (source_owners, target_owners)
        )
        return type(self)(
            sources, targets, self.forward * target_shares[targets], self.backward * source_shares[sources]
        )
