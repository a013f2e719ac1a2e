"""When two spellings count as the same term."""

import unicodedata
from enum import StrEnum
from functools import lru_cache

from extraction.languages import KEY_WORDS, language

RULES = {
    "tolerant": "the same dictionary base forms, whatever the case, articles, hyphens and spaces",
    "loose": "the same base forms, guessed for words such as compounds that the dictionary lacks",
    "exact": "the same characters, case included",
}


class Matching(StrEnum):
    """The default trusts the dictionary alone, which keeps it comparable with other lemma-based scorers."""

    TOLERANT = "tolerant"
    LOOSE = "loose"
    EXACT = "exact"

    @property
    def rule(self) -> str:
        return RULES[self]

    def key(self, text: str, code: str) -> str:
        """Two terms match when their keys are equal."""
        if self is Matching.EXACT:
            return " ".join(unicodedata.normalize("NFC", text).replace("’", "'").split())
        words = KEY_WORDS.findall(unicodedata.normalize("NFKC", text).lower())
        articles = language(code).articles
        # As in `term_key`, the last word always counts: "vitamin A" is not "vitamin".
        kept = [word for word in words[:-1] if word not in articles] + words[-1:]
        return "".join(_base_form(word, code, self is Matching.LOOSE) for word in kept) or text.strip()


@lru_cache(maxsize=2**18)
def _base_form(word: str, code: str, guess: bool) -> str:
    """By way of the singular, because the lemmatiser takes some plural nouns for verbs."""
    declared = language(code)
    return declared.lemma(declared.singular(word) if guess or declared.knows(word) else word)
