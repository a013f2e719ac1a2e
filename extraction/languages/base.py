"""What is declared about a language, and the word-level knowledge that follows from it."""

import math
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import simplemma
import wordfreq
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from extraction.languages.text import Tokens

SHORTEST_PLURAL = 4
SHORTEST_COMPOUND_PART = 4
COMMON_WORDS_AS_STOP_LIST = 100


def words(spaced: str) -> frozenset[str]:
    return frozenset(spaced.split())


def endings(spaced: str) -> tuple[tuple[str, str], ...]:
    """Read rules written as `ies>y s>`."""
    return tuple((old, new) for old, _, new in (rule.partition(">") for rule in spaced.split()))


def _swapped(word: str, rules: tuple[tuple[str, str], ...]) -> list[str]:
    return [word.removesuffix(old) + new for old, new in rules if word.endswith(old)]


def unaccented(word: str) -> str:
    if word.isascii():
        return word
    return "".join(char for char in unicodedata.normalize("NFKD", word) if not unicodedata.combining(char))


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    spaced: bool = True
    """Whether words are written with spaces between them."""
    head_first: bool = False
    """Whether a noun comes before its modifiers, as in "ceinture de sécurité"."""
    compounding: bool = False
    """Whether nouns are glued together, as in "Bremsbelag"."""
    capital_nouns: bool = False
    adjective_suffixes: tuple[str, ...] = ()
    """With `capital_nouns`, these tell an adjective from a noun once the capital is gone."""
    clitics: str = ""
    """A pattern for the words that an apostrophe glues to a neighbour."""
    bound_endings: str = ""
    """A pattern for the tokens that only inflect the word before them."""
    articles: frozenset[str] = frozenset()
    """Words whose presence inside a term doesn't make it another term."""
    linkers: frozenset[str] = frozenset()
    """The prepositions that terms are commonly built with."""
    contractions: frozenset[str] = frozenset()
    """The linkers that hold an article, such as "du"."""
    function_words: frozenset[str] = frozenset()
    abbreviations: frozenset[str] = frozenset()
    """Words whose full stop doesn't end a sentence."""
    plurals: tuple[tuple[str, str], ...] = ()
    """Plural endings with their singulars. Without them, the lemmatiser is trusted."""
    adjective_endings: tuple[tuple[str, str], ...] = ()
    """Inflected endings with their plain forms, for the adjectives that the lemmatiser leaves alone."""
    gerund_ending: str = ""
    """Marks a verb's form that also serves as a noun, as in "money laundering"."""
    agree: Callable[[list[str], str, Counter[str]], list[str] | None] | None = None
    """Fits adjectives to a singular noun, given the determiners seen before it; None if they don't tell."""
    tokeniser: Callable[[Sequence[str], str], Tokens] | None = None
    """For a language that spaces and punctuation cannot split. It may return a tagged `Text`."""

    @cached_property
    def frequencies(self) -> Mapping[str, float]:
        """Each lower-case word's share of general language; empty where that is unknown."""
        return wordfreq.get_frequency_dict(self.code) if self.code in wordfreq.available_languages() else {}

    @cached_property
    def stop_words(self) -> frozenset[str]:
        return self.function_words or frozenset(list(self.frequencies)[:COMMON_WORDS_AS_STOP_LIST])

    def zipf(self, word: str) -> float:
        """The logarithm of a word's occurrences in a billion of general language; 0 if it is unknown."""
        share = self.frequencies.get(word.casefold())
        return math.log10(share) + 9 if share else 0.0

    def knows(self, word: str) -> bool:
        return self._has_dictionary and simplemma.is_known(word, self.code)

    def lemma(self, word: str) -> str:
        """The lower-case base form, as far as it can be told without context."""
        return self._lemmas(word)

    def singular(self, word: str) -> str:
        """Undo a lower-case word's number and case, and no more: "braking" is not "brake"."""
        return self._singulars(word)

    def plain_adjective(self, word: str) -> str:
        return next(filter(self.knows, _swapped(word, self.adjective_endings)), word)

    def is_inflected(self, word: str) -> bool:
        return self.singular(word.lower()) != word.lower()

    def compound_parts(self, word: str) -> tuple[str, str] | None:
        """Split a lower-case compound before its longest known head."""
        for cut in range(3, len(word) - SHORTEST_COMPOUND_PART + 1):
            if self.zipf(word[cut:]) > 2.5 and self.knows(word[cut:]):
                return word[:cut], word[cut:]
        return None

    @cached_property
    def _has_dictionary(self) -> bool:
        return self.spaced and self.code in SUPPORTED_LANGUAGES

    @cached_property
    def _lemmas(self) -> Callable[[str], str]:
        if not self._has_dictionary:
            return str.lower
        # Dutch separable verbs come as "om_zetten".
        return cache(lambda word: word and simplemma.lemmatize(word, self.code).lower().replace("_", ""))

    @cached_property
    def _singulars(self) -> Callable[[str], str]:
        @cache
        def settled(word: str) -> str:
            # A singular must map to itself, or it would not meet its plural.
            seen = [word]
            while (simpler := self._without_ending(seen[-1])) not in seen:
                seen.append(simpler)
            return min(seen[seen.index(simpler) :])

        return settled

    def _without_ending(self, word: str) -> str:
        if len(word) < SHORTEST_PLURAL or not self._has_dictionary:
            return word
        return self._by_plural_rules(word) if self.plurals else self._by_lemmatiser(word)

    def _by_plural_rules(self, word: str) -> str:
        guesses = _swapped(word, self.plurals)
        if not guesses:
            return word
        lemma = self.lemma(word)
        if lemma in guesses:
            return lemma
        if lemma != word:
            # The lemma may be a verb's, as with "vitres" and "vitrer".
            related = (
                guess for guess in guesses if self.lemma(guess) in (lemma, guess) and self.knows(guess)
            )
            return max(
                related, key=lambda guess: (self.lemma(guess) == lemma, self.zipf(guess)), default=word
            )
        # A rare word that the dictionary lacks is taken to be regular.
        is_rare = self.zipf(word) < 3 and not self.knows(word)
        return word[:-1] if is_rare and word.endswith("s") and not word.endswith(("ss", "us", "is")) else word

    def _by_lemmatiser(self, word: str) -> str:
        if self.compounding and not self.knows(word) and (parts := self.compound_parts(word)):
            return parts[0] + self.singular(parts[1])
        lemma = self.lemma(word)
        if self.capital_nouns and not lemma.endswith(self.adjective_suffixes):
            lemma = self.lemma(word.capitalize())
        # A longer or different-looking lemma is an infinitive, which names another concept.
        inflected = len(lemma) <= len(word) and unaccented(lemma)[:3] == unaccented(word)[:3]
        return lemma if inflected else word
