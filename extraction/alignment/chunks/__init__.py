"""The chunk-based aligner of TExSIS (Macken, Lefever and Hoste, 2013)."""

import numpy as np
import pandas as pd

from extraction.alignment.chunks.anchors import UNLINKED, Phrases, anchor_chunks
from extraction.alignment.chunks.rules import bootstrap
from extraction.alignment.ibm.symmetrise import Directions
from extraction.arrays import Ints
from extraction.languages.chunking import Chunks
from extraction.progress import Progress, silent

SYMMETRISATIONS = {
    "intersection": Directions.intersection,
    "union": Directions.union,
    "grow-diag-final": Directions.grow_diag_final,
}
FLAVOURS = ("chunk", *SYMMETRISATIONS)


def align_chunks(
    source: Chunks, target: Chunks, directions: Directions, flavour: str, progress: Progress = silent
) -> Phrases:
    if flavour in SYMMETRISATIONS:
        return anchor_chunks(source, target, SYMMETRISATIONS[flavour](directions))
    links = directions.intersection()
    return bootstrap(source, target, links, anchor_chunks(source, target, links), progress)


def word_links(source: Chunks, target: Chunks, directions: Directions, flavour: str) -> Ints:
    """A flavour's links. `chunk` adds those that its phrases imply to the intersection."""
    if flavour in SYMMETRISATIONS:
        return SYMMETRISATIONS[flavour](directions)
    links, phrases = directions.intersection(), align_chunks(source, target, directions, flavour)
    left, right = _words(source, phrases.source, links[:, 0]), _words(target, phrases.target, links[:, 1])
    pairs = left.merge(right, on=["phrase", "role"])
    both_free = pairs["free_x"] & pairs["free_y"]
    # A content word with no free partner is part of what a compound on the other side says.
    unmatched = ~both_free.groupby([pairs["phrase"], pairs["role"]]).transform("any")
    in_compound = unmatched & (pairs["role"] < 0) & (pairs["free_x"] | pairs["free_y"])
    added = pairs.loc[both_free | in_compound, ["token_x", "token_y"]].to_numpy()
    return np.unique(np.concatenate([links, added]), axis=0)


def _words(chunks: Chunks, phrase_of: Ints, linked: Ints) -> pd.DataFrame:
    """The tokens in phrases. Content words share one role, and other words have their tag as theirs."""
    tokens = np.flatnonzero(phrase_of[chunks.of_token] != UNLINKED)
    roles = np.where(chunks.content, -1, chunks.text.tags.astype(np.int32))
    phrases = phrase_of[chunks.of_token[tokens]]
    return pd.DataFrame(
        {"token": tokens, "phrase": phrases, "role": roles[tokens], "free": ~np.isin(tokens, linked)}
    )
