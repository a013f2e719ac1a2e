"""Turning a phrase as it stands in a sentence into the form that heads a glossary entry."""

from collections import Counter, defaultdict
from functools import cached_property
from itertools import zip_longest

import numpy as np

from extraction.languages import language
from extraction.languages.base import unaccented
from extraction.languages.text import Tag, Text

SETTLED_USE = 4  # A phrase seen this often in the plural, or with capitals, is taken to be so by nature.
KNOWN_ZIPF, EVERYDAY_ZIPF = 2.8, 4.4
PLURAL_BY_NATURE = 1.1  # In Zipf points: how much commoner "pliers" is than its singular.
LONGEST_ACRONYM = 5


class Citer:
    def __init__(self, text: Text) -> None:
        self.text = text
        self.language = language(text.language)

    def cite(self, written: str, start: int, end: int, count: int) -> str:
        """`written` is the text of the tokens from `start` up to `end`, and was seen `count` times."""
        if not self.language.spaced:
            return written
        text = self.text
        seen = [text.vocabulary[form] for form in text.forms[start:end].tolist()]
        tags = text.tags[start:end].tolist()
        words = seen if written.islower() else self._in_own_case(seen, tags, start, count)
        words = self._uninflected(words, tags, count)
        if words == seen:
            return written
        gaps = [*(text.starts[start + 1 : end] > text.ends[start : end - 1]).tolist(), False]
        return "".join(word + " " * gap for word, gap in zip(words, gaps, strict=True))

    @cached_property
    def _uses(self) -> Counter[str]:
        """How often each spelling occurs where its position doesn't call for a capital."""
        counts = np.bincount(self.text.forms[~self.text.opens_sentence], minlength=len(self.text.vocabulary))
        return Counter(dict(zip(self.text.vocabulary, counts.tolist(), strict=True)))

    @cached_property
    def _with_accents(self) -> dict[str, str]:
        """The commonest word behind each unaccented spelling, since capitals often go without accents."""
        return {unaccented(word): word for word, _ in reversed(self._uses.most_common()) if word.islower()}

    @cached_property
    def _determiners(self) -> dict[str, Counter[str]]:
        """The determiners seen before each noun, which show its gender."""
        text = self.text
        seen: dict[str, Counter[str]] = defaultdict(Counter)
        nouns = np.flatnonzero(text.tags[2:] == Tag.NOUN) + 2
        before = nouns - 1 - (text.tags[nouns - 1] == Tag.ADJ)
        found = np.isin(text.tags[before], (Tag.DET, Tag.ADP))
        for noun, determiner in zip(text.forms[nouns[found]], text.forms[before[found]], strict=True):
            seen[text.vocabulary[noun].lower()][text.vocabulary[determiner].lower()] += 1
        return seen

    def _in_own_case(self, words: list[str], tags: list[int], start: int, count: int) -> list[str]:
        sentence = self.text.sentence_of[start]
        if all(map(str.isupper, words)) and (len(words) > 1 or self.text.sentences[sentence].isupper()):
            return [self._unshouted(word, tag) for word, tag in zip(words, tags, strict=True)]
        opens = start == self.text.bounds[sentence]
        if (count >= SETTLED_USE and not opens) or (Tag.PROPN in tags and len(words) > 1):
            return words
        return [
            word.lower() if self._is_common(word, tag, opens and place == 0) else word
            for place, (word, tag) in enumerate(zip(words, tags, strict=True))
        ]

    def _unshouted(self, word: str, tag: int) -> str:
        lowered = self._with_accents.get(word.lower(), word.lower())
        capitalised = lowered.capitalize()
        is_attested = self._uses[lowered] or self._uses[capitalised]
        is_word = len(word) > LONGEST_ACRONYM or self.language.zipf(word) > (3.5 if len(word) > 3 else 5.5)
        if not (is_attested or is_word):
            return word
        needs_capital = self.language.capital_nouns and tag in (Tag.NOUN, Tag.PROPN)
        return capitalised if needs_capital or self._uses[capitalised] > self._uses[lowered] else lowered

    def _is_common(self, word: str, tag: int, opens_sentence: bool) -> bool:
        """Whether a word owes its capital only to a heading or to its place in the sentence."""
        lowered = word.lower()
        if len(word) < 2 or word[1:] != lowered[1:]:
            return False
        if self.language.capital_nouns and tag in (Tag.NOUN, Tag.PROPN):
            return False
        if self._uses[lowered] > self._uses[word]:
            return True
        return opens_sentence and tag != Tag.PROPN and self._uses[lowered] == self._uses[word]

    def _uninflected(self, words: list[str], tags: list[int], count: int) -> list[str]:
        """Put the head noun in the singular, and make its adjectives agree."""
        if tags == [Tag.ADJ] and self.language.agree:
            return [self.language.plain_adjective(self._singular(words[0]))]
        phrase = range(
            next((place for place, tag in enumerate(tags) if tag in (Tag.ADP, Tag.DET)), len(tags))
        )
        nouns = [place for place in phrase if tags[place] == Tag.NOUN]
        if not nouns or Tag.PROPN in tags:
            return words
        head = nouns[0] if self.language.head_first else nouns[-1]
        modifiers = [place for place in phrase if tags[place] in (Tag.ADJ, Tag.VERB)]
        noun = self._singular(words[head])
        if noun != words[head] and self._stays_plural(words[head], noun, count, len(words) > 1):
            return words
        agreeing = self._agreeing([words[place] for place in modifiers], noun, noun != words[head])
        if agreeing is None:
            return words
        changes = {head: noun, **dict(zip(modifiers, agreeing, strict=True))}
        return [changes.get(place, word) for place, word in enumerate(words)]

    def _stays_plural(self, plural: str, singular: str, count: int, is_phrase: bool) -> bool:
        """As "human rights" and "données" do. Such plurals are everyday words, which "plaquettes" is not."""
        commonness = self.language.zipf(plural)
        lead = commonness - self.language.zipf(singular)
        if commonness > KNOWN_ZIPF and lead > PLURAL_BY_NATURE and not self._uses[singular]:
            return True
        if self.language.compounding and not (self.language.capital_nouns or self.language.knows(plural)):
            # The singular is then a guess, which can be no word at all: "herstelkosten" has none.
            return count >= SETTLED_USE or not (self._uses[singular] or self.language.zipf(singular))
        is_settled = count >= SETTLED_USE and (is_phrase or lead > -0.3) and not self.language.capital_nouns
        return commonness > EVERYDAY_ZIPF and (lead > 0.4 or is_settled)

    def _agreeing(self, adjectives: list[str], noun: str, was_inflected: bool) -> list[str] | None:
        """None where the adjectives' form depends on a gender that the text does not show."""
        if not adjectives:
            return []
        if self.language.agree:
            return self.language.agree(adjectives, noun, self._determiners.get(noun.lower(), Counter()))
        if self.language.head_first and self.language.plurals:
            return [self._singular(word) for word in adjectives] if was_inflected else adjectives
        return adjectives if self.language.plurals else None

    def _singular(self, word: str) -> str:
        stem, hyphen, last = word.rpartition("-")
        if last.isupper():
            return word
        if hyphen and self.language.head_first:
            # Only a dictionary can tell "haut-parleurs", a plural, from "pare-chocs".
            return self.language.lemma(word) if word.islower() and self.language.knows(word) else word
        singular = self.language.singular(last.lower())
        cased = (old if old.lower() == new else new for old, new in zip_longest(last, singular, fillvalue=""))
        return stem + hyphen + "".join(cased)
