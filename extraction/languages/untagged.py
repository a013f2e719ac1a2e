"""Text in a language that has no tagger."""

from collections.abc import Sequence

import numpy as np

from extraction.arrays import numbered
from extraction.languages import tokenise
from extraction.languages.text import Tag, Text


def untagged(sentences: Sequence[str], code: str) -> Text:
    """Every word is of unknown class, which patterns read as a noun, and is its own lemma."""
    tokens = tokenise(sentences, code)
    words, names = numbered(word.lower() for word in tokens.vocabulary)
    return Text(
        code, sentences, tokens.bounds, tokens.starts, tokens.ends, tokens.forms,
        tokens.vocabulary, np.full(len(tokens.forms), Tag.X, np.uint8), words[tokens.forms], names,
    )  # fmt: skip
