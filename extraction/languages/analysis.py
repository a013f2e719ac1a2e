"""From sentences to tagged and lemmatised text."""

from collections.abc import Sequence

from extraction.arrays import numbered
from extraction.encoder import Encoder
from extraction.languages import language, tokenise
from extraction.languages.tagging import tag
from extraction.languages.text import Text, Tokens


def analyse(sentences: Sequence[str], code: str, encoder: Encoder | None = None) -> Text:
    return tagged(tokenise(sentences, code), encoder)


def tagged(tokens: Tokens, encoder: Encoder | None = None) -> Text:
    if isinstance(tokens, Text):
        return tokens
    lemmas, lemma_names = numbered(map(language(tokens.language).lemma, tokens.vocabulary))
    return Text(
        tokens.language, tokens.sentences, tokens.bounds, tokens.starts, tokens.ends, tokens.forms,
        tokens.vocabulary, tag(tokens, encoder), lemmas[tokens.forms], lemma_names,
    )  # fmt: skip
