"""The reference that a list is scored against."""

from collections.abc import Sequence
from dataclasses import dataclass

from extraction.corpus import Corpus

Entry = tuple[str, str]
"""A source term and its translation. In a list of one language, the other is empty."""


@dataclass(frozen=True)
class Gold:
    source: str
    target: str
    """Language codes. A list of one language leaves the other empty."""
    entries: Sequence[Entry]
    exhaustive: bool = True
    """Whether every term is listed. If not, an unlisted candidate is never counted as wrong."""
    sample: Corpus | None = None
    """The segments that were annotated, if not the whole corpus. Candidates from elsewhere are ignored."""

    @property
    def sides(self) -> dict[str, str]:
        """The language of each column that the gold speaks of."""
        return {side: code for side, code in (("source", self.source), ("target", self.target)) if code}
