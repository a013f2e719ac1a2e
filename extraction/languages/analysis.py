"""From sentences to tagged and lemmatised text."""

from collections.abc import Sequence

import numpy as np

from extraction.arrays import numbered
from extraction.encoder import Encoder
from extraction.languages import language, tokenise
from extraction.languages.tagging import tag
from extraction.languages.text import Tag, Tags, Text, Tokens


def analyse(sentences: Sequence[str], code: str, encoder: Encoder | None = None) -> Text:
    return tagged(tokenise(sentences, code), encoder)


def tagged(tokens: Tokens, encoder: Encoder | None = None) -> Text:
    if isinstance(tokens, Text):
        return tokens
    lemmas, lemma_names = numbered(map(language(tokens.language).lemma, tokens.vocabulary))
    return Text(
        tokens.language, tokens.sentences, tokens.bounds, tokens.starts, tokens.ends, tokens.forms,
        tokens.vocabulary, _with_gerunds(tokens, tag(tokens, encoder)), lemmas[tokens.forms], lemma_names,
    )  # fmt: skip


def _with_gerunds(tokens: Tokens, tags: Tags) -> Tags:
    """After a modifier and with no object, a gerund is a noun if the text has it as one elsewhere."""
    if not (ending := language(tokens.language).gerund_ending):
        return tags
    is_noun_somewhere = np.bincount(tokens.forms[tags == Tag.NOUN], minlength=len(tokens.vocabulary)) > 0
    is_gerund = tokens.each(lambda word: word.endswith(ending), bool) & is_noun_somewhere[tokens.forms]
    is_modified = np.roll((tags == Tag.NOUN) | (tags == Tag.ADJ), 1) & ~tokens.opens_sentence
    has_object = np.roll((tags == Tag.DET) | (tags == Tag.PRON), -1)
    tags[is_gerund & is_modified & ~has_object & (tags == Tag.VERB)] = Tag.NOUN
    return tags
