"""When two spellings count as the same term."""

import unicodedata
from enum import StrEnum

from extraction.languages import key_words, language


class Matching(StrEnum):
    TOLERANT = "tolerant"
    EXACT = "exact"

    @property
    def rule(self) -> str:
        if self is Matching.EXACT:
            return "the same characters, case included"
        return "the same base forms, whatever the case, inflection, articles, hyphens and spaces"

    def key(self, text: str, code: str) -> str:
        """Two terms match when their keys are equal."""
        if self is Matching.EXACT:
            return " ".join(unicodedata.normalize("NFC", text).replace("’", "'").split())
        return _base_forms(text, code)


def _base_forms(text: str, code: str) -> str:
    """`term_key` taken a step further, from singulars to lemmas, so that verbs and adjectives meet too."""
    words = key_words(text, code)
    if not words:
        return text.strip()
    declared = language(code)
    kept = [word for word in words[:-1] if word not in declared.articles] + words[-1:]
    return "".join(map(declared.lemma, kept))
