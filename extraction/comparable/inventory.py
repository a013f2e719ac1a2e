"""One collection's candidate terms, together with the words that they are made of."""

import re
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from extraction.arrays import Flags, Floats, Ints, bounds_of, group_maxima, numbered
from extraction.comparable.similarity import tally
from extraction.formats import base_language, language_name
from extraction.languages import language, term_key
from extraction.languages.base import Language
from extraction.languages.compounds import parts_of
from extraction.languages.sounds import sounds
from extraction.languages.text import Tag, Text
from extraction.terms.dictionary import describe
from extraction.terms.folding import Terms, fold
from extraction.terms.spans import Classes, Spans, candidate_spans, word_classes

MOST_ITEMS = 30_000
CONTENT = np.frombuffer(b"NAV<>9", np.uint8)
GLUE = np.frombuffer(b"NA<>", np.uint8)
"""The classes of word that a phrase runs on into."""
HYPHEN = re.compile("[-‐‑]")
LAPSE_REACH = 3
MOST_LEANING, LAPSE = 2, 1
"""In powers of ten: how much commoner a word, or a stretch of them, is in the other language."""


@dataclass(frozen=True)
class Inventory:
    """An item is a candidate term or a content word. Affixes and numbers are items, but not terms."""

    items: Terms
    names: Sequence[str]
    is_term: Flags
    foreignness: Floats
    """How much commoner each item is in the other language at large, in powers of ten."""
    whole: Flags
    """For each span: whether it is a phrase of its own, rather than the start or end of a longer one."""
    word_of_token: Ints
    """The item that stands for each token's stem, or -1."""
    parts: csr_array
    """A row for each item, with its words as columns. A simple word is its own only part."""

    def __len__(self) -> int:
        return self.items.count

    @cached_property
    def sounds(self) -> list[str]:
        return sounds(self.names, self.items.text.language)

    @cached_property
    def mirrored_sounds(self) -> list[str]:
        """With the content words in reverse, since languages order them differently."""
        declared = language(self.items.text.language)
        mirrored = [
            " ".join(word for word in name.split()[::-1] if word.lower() not in declared.stop_words)
            for name in self.names
        ]
        return sounds(mirrored, declared.code) if declared.spaced else self.sounds

    @cached_property
    def kinds(self) -> Floats:
        """The roots of each item's shares of use as an adjective, as a verb and as anything else."""
        spans = self.items.spans
        tags = np.where(spans.lengths == 1, self.items.text.tags[spans.starts], Tag.NOUN)
        kinds = tags == Tag.ADJ, tags == Tag.VERB, ~np.isin(tags, (Tag.ADJ, Tag.VERB))
        return np.sqrt(np.column_stack([self.items.mean(kind) for kind in kinds]))

    @cached_property
    def sizes(self) -> Ints:
        return np.diff(self.parts.indptr)

    @cached_property
    def first_parts(self) -> Ints:
        """For an item of one word, that word."""
        return np.append(self.parts.indices, 0)[self.parts.indptr[:-1]].astype(np.int32)

    @cached_property
    def sentences(self) -> Ints:
        """The sentence of each span."""
        return self.items.text.sentence_of[self.items.spans.starts]

    @cached_property
    def wholeness(self) -> Floats:
        frequencies = self.items.frequencies
        return ((self.items.mean(self.whole) * frequencies + 0.5) / (frequencies + 1)).astype(np.float32)

    @cached_property
    def independence(self) -> Floats:
        """The share of an item's occurrences outside its commonest longer item: low for "axis wind"."""
        spans, of_span, frequencies = self.items.spans, self.items.of_span, self.items.frequencies
        commonest = np.zeros(len(self), np.float32)
        for edge in (spans.starts, spans.ends):
            order = np.lexsort((spans.lengths, edge))
            extended = np.flatnonzero(np.diff(edge[order]) == 0)
            inner, outer = of_span[order[extended]], of_span[order[extended + 1]]
            together = tally(inner, outer, (len(self), len(self))).tocoo()
            commonest = np.maximum(commonest, group_maxima(together.row, together.data, len(self)))
        return ((frequencies - commonest + 0.5) / (frequencies + 1)).astype(np.float32)

    @cached_property
    def heads(self) -> Ints:
        """The word that says what kind of thing each item is, or -1."""
        text, examples = self.items.text, self.items.examples
        tokens, owners = examples.tokens()
        declared = language(text.language)
        linked = Spans(examples.starts[owners], tokens).total(text.tags == Tag.ADP) * declared.spaced > 0
        nominal = np.isin(text.tags[tokens], (Tag.NOUN, Tag.PROPN, Tag.SUFFIX))
        order = np.lexsort((tokens if declared.head_first else -tokens, ~nominal, linked, owners))
        heads = tokens[order[bounds_of(examples.lengths)[:-1]]]
        # The order of a name's words says nothing: 織田信長 is Nobunaga Oda.
        return np.where(text.tags[heads] == Tag.PROPN, -1, self.word_of_token[heads])

    def find(self, terms: Sequence[str]) -> Ints:
        """The item that each term is, or -1."""
        code = self.items.text.language
        by_key = {term_key(name, code): item for item, name in enumerate(self.names)} if terms else {}
        return np.array([by_key.get(term_key(term, code), -1) for term in terms], np.int32)


def take_inventory(text: Text, other_language: str) -> Inventory:
    classes = word_classes(text)
    foreign = _foreign_tokens(text, other_language)
    candidates = candidate_spans(text)
    candidates = candidates[candidates.total(foreign) == 0]
    others = np.isin(classes, CONTENT) & ~foreign
    others[candidates.starts[candidates.lengths == 1]] = False
    lone = np.flatnonzero(others).astype(np.int32)
    everything = fold(text, Spans(np.append(candidates.starts, lone), np.append(candidates.ends, lone + 1)))
    whole = _whole(text, classes, everything.spans)

    kept = np.flatnonzero(_worth_keeping(everything, whole)[everything.of_span])
    distinct, of_span = np.unique(everything.of_span[kept], return_inverse=True)
    items = Terms(text, everything.spans[kept], of_span.astype(np.int32), len(distinct))
    names = describe(items, np.arange(items.count, dtype=np.int32))["form"].tolist()
    word_of_token = _words(items, names)
    return Inventory(
        items,
        names,
        is_term=items.mean(kept < len(candidates)) > 0.5,
        foreignness=_leanings(names, text.language, other_language).clip(0),
        whole=whole[kept],
        word_of_token=word_of_token,
        parts=_parts(items, names, word_of_token),
    )


def _foreign_tokens(text: Text, other_language: str) -> Flags:
    """Where a text lapses into the other language, as in abstracts, quotations and bibliographies.

    Left in, these words would be taken for their own translations.
    """
    leaning = _leanings(text.vocabulary, text.language, other_language)[text.forms]
    places = np.arange(len(leaning), dtype=np.int32)
    around = Spans(
        np.maximum(places - LAPSE_REACH, text.bounds[text.sentence_of]),
        np.minimum(places + LAPSE_REACH + 1, text.bounds[text.sentence_of + 1]),
    )
    return around.total(leaning) > LAPSE


def _leanings(words: Sequence[str], code: str, other_code: str) -> Floats:
    own, other = language(code), language(other_code)
    if not (own.frequencies and other.frequencies):
        return np.zeros(len(words), np.float32)
    leanings = [other.zipf(word) - own.zipf(word) if word.isalpha() else 0 for word in words]
    return np.array(leanings, np.float32).clip(-MOST_LEANING, MOST_LEANING)


def _whole(text: Text, classes: Classes, spans: Spans) -> Flags:
    glued = np.append(np.isin(classes, GLUE), False)
    opens = np.zeros(len(glued), bool)
    opens[text.bounds] = True
    return (opens[spans.starts] | ~glued[spans.starts - 1]) & (opens[spans.ends] | ~glued[spans.ends])


def _worth_keeping(terms: Terms, whole: Flags) -> Flags:
    """The commonest items. Words go first, and a phrase counts for little where it is only a fragment."""
    lengths = terms.examples.lengths
    uses = np.bincount(terms.of_span, np.where(whole, 1, 0.3), terms.count)
    worth = np.where(lengths == 1, terms.frequencies + 0.5, uses - 0.01 * lengths)
    kept = np.zeros(terms.count, bool)
    kept[np.argsort(-worth, kind="stable")[:MOST_ITEMS]] = True
    return kept & (worth > 0.5)


def _words(items: Terms, names: Sequence[str]) -> Ints:
    """Lone words of one stem are one word to us, and the commonest of them stands for it."""
    stem = _stemmer(items.text.language)
    lone = np.flatnonzero(items.examples.lengths == 1)
    lone = lone[np.argsort(-items.frequencies[lone], kind="stable")]
    stems, _ = numbered(stem(names[item].lower()) for item in lone.tolist())
    word_of_item = np.full(items.count, -1, np.int32)
    word_of_item[lone] = lone[np.unique(stems, return_index=True)[1]][stems]
    word_of_token = np.full(len(items.text.forms), -1, np.int32)
    single = items.spans.lengths == 1
    word_of_token[items.spans.starts[single]] = word_of_item[items.of_span[single]]
    return word_of_token


def _stemmer(code: str) -> Callable[[str], str]:
    from nltk.stem import SnowballStemmer  # Takes a second, which other commands should not pay.

    declared, name = language(code), language_name(base_language(code)).lower()
    if name not in SnowballStemmer.languages:
        return declared.lemma
    stem = SnowballStemmer(name).stem
    return lambda word: stem(declared.lemma(word))


def _parts(items: Terms, names: Sequence[str], word_of_token: Ints) -> csr_array:
    tokens, owners = items.examples.tokens()
    lone = np.flatnonzero((items.examples.lengths == 1) & (word_of_token[items.examples.starts] >= 0))
    words = word_of_token[items.examples.starts[lone]].tolist()
    by_name = {names[item].lower(): word for item, word in zip(lone.tolist(), words, strict=True)}
    declared = language(items.text.language)
    pieces = {
        word: [by_name[piece] for piece in _pieces(names[word].lower(), declared, by_name)]
        for word in set(words)
    }
    links = {
        (owner, piece)
        for owner, word in zip(owners.tolist(), word_of_token[tokens].tolist(), strict=True)
        for piece in pieces.get(word, ())
    }
    rows, columns = np.array(sorted(links), np.int32).reshape(-1, 2).T
    return tally(rows, columns, (items.count, items.count))


def _pieces(word: str, declared: Language, known: Container[str]) -> list[str]:
    """Split at hyphens, or a compound into its words, provided that the text has each on its own too."""
    pieces = HYPHEN.split(word)
    if len(pieces) == 1 and declared.compounding:
        pieces = list(parts_of(word, declared))
    if len(pieces) == 1 or not all(piece in known for piece in pieces):
        return [word]
    return [inner for piece in pieces for inner in _pieces(piece, declared, known)]
