"""What the topic model sees of a text: the terms that patterns and C-value choose (Liang and others, 2.1)."""

import numpy as np

from extraction.languages import language
from extraction.languages.text import Text
from extraction.terms.folding import Terms, fold
from extraction.terms.spans import Spans, spans_matching, word_classes
from extraction.terms.weights import Weights

VOCABULARIES = ("c-value", "modified-c-value", "combined")
LEAST_C_VALUE = 2.0

# In the letters of `extraction.terms.spans`, whose classes already leave out the stop list.
ENGLISH = ("N+N", "[AN]+N", "(?:[AN]+|[AN]*N[op][AN]*)N")
JAPANESE = ("[N9]+N", "[<R][N9A>]+N+", "<[N9]+>")
HEAD_FIRST = ("NN+", "N[AN]+", "N[AN]*[op]d?N[AN]*")
"""The English patterns, mirrored."""
ANY_WORD = "[NAVR<>]"


def multiword_pattern(code: str) -> str:
    declared = language(code)
    return "|".join(HEAD_FIRST if declared.head_first else ENGLISH if declared.spaced else JAPANESE)


def choose_terms(text: Text, vocabulary: str, least_frequency: int) -> Terms:
    """Where chosen terms nest, the text is read as holding the longest alone.

    The paper names no least frequency. Without one, a term seen once translates whatever shares its topic
    with a probability of 1, which takes nearly any such pair over the threshold.
    """
    classes, modified = word_classes(text), vocabulary == "modified-c-value"
    pattern = multiword_pattern(text.language) + ("|N" if modified else "")
    candidates = fold(text, spans_matching(text, classes, pattern))
    spans = candidates.spans[(Weights(candidates).c_values(modified) >= LEAST_C_VALUE)[candidates.of_span]]
    spans = spans[~spans.nested()]
    if vocabulary == "combined":
        words = spans_matching(text, classes, ANY_WORD, longest=1)
        spans = Spans(np.append(spans.starts, words.starts), np.append(spans.ends, words.ends))
    chosen = fold(text, spans)
    return fold(text, spans[chosen.frequencies[chosen.of_span] >= least_frequency])
