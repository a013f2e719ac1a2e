"""Writing a term as a terminologist would: an attested spelling, in the singular and its own case."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from extraction.arrays import Ints
from extraction.languages import language
from extraction.languages.text import Tag, Text
from extraction.terms.folding import HASH_BASE, Terms, citation_forms
from extraction.terms.spans import Spans

PLURAL_WEIGHT = 0.15  # A plural is shown only if it is some seven times as common as the singular.
CAPITALS_WEIGHT = 0.1
SETTLED_USE = 4  # A term seen this often in one number, or with capitals, is taken to be so by nature.
MOST_VARIANTS = 4
NOMINAL = (Tag.NOUN, Tag.PROPN, Tag.ADJ, Tag.VERB)
PARTS_OF_SPEECH = {Tag.VERB: "verb", Tag.ADJ: "adjective", Tag.ADV: "other"}


def describe(terms: Terms, wanted: Ints) -> pd.DataFrame:
    """The `form`, `variants` and `part_of_speech` of the wanted terms, indexed by term."""
    spellings = _spellings(terms, wanted)
    writer = Writer(terms.text)
    best = spellings.drop_duplicates("term")
    spans = terms.spans[best["span"].to_numpy()]
    forms = [
        writer.dictionary_form(*entry)
        for entry in zip(
            best["written"], spans.starts.tolist(), spans.ends.tolist(), best["count"], strict=True
        )
    ]
    lone_tags = np.where(spans.lengths == 1, terms.text.tags[spans.starts], Tag.NOUN).tolist()
    lone = np.flatnonzero(spans.lengths == 1)
    citations, names = citation_forms(terms.text, spans.starts[lone])
    for row, citation, token in zip(
        lone.tolist(), citations.tolist(), spans.starts[lone].tolist(), strict=True
    ):
        if lone_tags[row] == Tag.VERB or names[citation] != terms.text.vocabulary[terms.text.forms[token]]:
            forms[row] = names[citation]

    seen: dict[int, dict[str, str]] = {}
    for term, written in zip(spellings["term"].tolist(), spellings["written"], strict=True):
        seen.setdefault(term, {}).setdefault(written.lower(), written)
    variants = [
        tuple([written for lowered, written in others.items() if lowered != form.lower()][:MOST_VARIANTS])
        for form, others in zip(forms, seen.values(), strict=True)
    ]
    kinds = [PARTS_OF_SPEECH.get(tag, "noun") for tag in lone_tags]
    columns = {"form": forms, "variants": variants, "part_of_speech": kinds}
    return pd.DataFrame(columns, index=best["term"].to_numpy(), dtype=object)


def written_as(text: Text, spans: Spans) -> list[str]:
    places = text.sentence_of[spans.starts], text.starts[spans.starts], text.ends[spans.ends - 1]
    return [
        text.sentences[sentence][start:end].replace("’", "'")
        for sentence, start, end in zip(*(column.tolist() for column in places), strict=True)
    ]


def _spellings(terms: Terms, wanted: Ints) -> pd.DataFrame:
    """The distinct spellings of each wanted term, the fittest to show first."""
    text, declared = terms.text, language(terms.text.language)
    chosen = np.flatnonzero(np.isin(terms.of_span, wanted))
    spans = terms.spans[chosen]
    lone_tags = np.where(spans.lengths == 1, text.tags[spans.starts], 0)
    signature = terms.of_span[chosen].astype(np.uint64) * len(Tag) + lone_tags
    for place in range(spans.lengths.max(initial=0)):
        forms = np.where(place < spans.lengths, text.forms.take(spans.starts + place, mode="clip") + 1, 0)
        signature = (signature ^ signature >> np.uint64(29)) * HASH_BASE + forms.astype(np.uint64)
    _, firsts, counts = np.unique(signature, return_index=True, return_counts=True)
    spans = spans[firsts]

    plural = np.array([declared.singular(word.lower()) != word.lower() for word in text.vocabulary], bool)
    capital = np.array([not word.islower() for word in text.vocabulary], bool)
    weights = counts * PLURAL_WEIGHT ** spans.total(plural[text.forms] & np.isin(text.tags, NOMINAL))
    weights *= CAPITALS_WEIGHT ** spans.total(capital[text.forms])
    columns = {
        "term": terms.of_span[chosen[firsts]],
        "span": chosen[firsts],
        "count": counts,
        "weight": -weights,
    }
    table = (
        pd.DataFrame(columns).sort_values(["term", "weight", "span"]).groupby("term").head(MOST_VARIANTS * 2)
    )
    return table.assign(
        written=pd.array(written_as(text, terms.spans[table["span"].to_numpy()]), dtype=object)
    )


@dataclass
class Writer:
    text: Text

    def __post_init__(self) -> None:
        self.language = language(self.text.language)

    @cached_property
    def uses(self) -> Counter[str]:
        """How often each spelling occurs where its position doesn't call for a capital."""
        free = np.diff(self.text.sentence_of, prepend=-1) == 0
        counts = np.bincount(self.text.forms[free], minlength=len(self.text.vocabulary))
        return Counter(dict(zip(self.text.vocabulary, counts.tolist(), strict=True)))

    def dictionary_form(self, written: str, start: int, end: int, count: int) -> str:
        if not self.language.spaced:
            return written
        text = self.text
        seen = [text.vocabulary[form] for form in text.forms[start:end].tolist()]
        tags = text.tags[start:end].tolist()
        words = seen if written.islower() else self._in_own_case(seen, tags, start, count)
        if count < SETTLED_USE:
            words = self._in_singular(words, tags)
        if words == seen:
            return written
        gaps = [*(text.starts[start + 1 : end] > text.ends[start : end - 1]).tolist(), False]
        return "".join(word + " " * gap for word, gap in zip(words, gaps, strict=True))

    def _in_own_case(self, words: list[str], tags: list[int], start: int, count: int) -> list[str]:
        sentence = self.text.sentence_of[start]
        shouted = self.text.sentences[sentence].isupper()
        opens = start == self.text.bounds[sentence]
        if count >= SETTLED_USE and not (opens or shouted):
            return words
        is_name = Tag.PROPN in tags
        cased = []
        for place, (word, tag) in enumerate(zip(words, tags, strict=True)):
            lowered = word.lower()
            if shouted and (self.uses[lowered] or (len(word) > 3 and self.language.knows(lowered))):
                word = lowered.capitalize()
            is_common = shouted or (opens and place == 0) or self.uses[lowered] > self.uses[word]
            needs_capital = self.language.capital_nouns and tag in (Tag.NOUN, Tag.PROPN)
            looks_proper = self.uses[word] > self.uses[lowered] or (is_name and not self.uses[lowered])
            is_in_name = is_name and len(words) > 1 and not shouted
            plain = word[1:] == lowered[1:] and len(word) > 1
            cased.append(
                lowered if plain and is_common and not (needs_capital or looks_proper or is_in_name) else word
            )
        return cased

    def _in_singular(self, words: list[str], tags: list[int]) -> list[str]:
        """Put the head noun in the singular, with the adjectives that agree with it."""
        phrase = tags.index(Tag.ADP) if Tag.ADP in tags else len(tags)
        nouns = [place for place in range(phrase) if tags[place] == Tag.NOUN]
        if not nouns:
            return [self._singular(words[0])] if tags == [Tag.ADJ] and self.language.compounding else words
        head = nouns[0] if self.language.head_first else nouns[-1]
        noun = self._singular(words[head])
        adjectives_follow_gender = not self.language.plurals and phrase > 1
        usually_plural = self.language.zipf(words[head]) > self.language.zipf(noun) + 0.6
        if noun == words[head] or adjectives_follow_gender or usually_plural or Tag.PROPN in tags:
            return words
        agreeing = range(phrase) if self.language.head_first else ()
        return [
            noun if place == head else self._singular(word) if place in agreeing and tag != Tag.NOUN else word
            for place, (word, tag) in enumerate(zip(words, tags, strict=True))
        ]

    def _singular(self, word: str) -> str:
        stem, hyphen, ending = word.rpartition("-")
        singular = self.language.singular(ending.lower())
        if ending.isupper() or (hyphen and self.language.head_first):
            return word
        shared = next(
            (n for n, pair in enumerate(zip(ending.lower(), singular, strict=False)) if pair[0] != pair[1]),
            len(singular),
        )
        return stem + hyphen + ending[:shared] + singular[shared:]
