"""Saying so when the collections are too small to learn from."""

from extraction.corpus import ComparableCorpus
from extraction.errors import InputError
from extraction.formats import language_name

FEWEST_BYTES = 1000
"""Of distinct sentences, in UTF-8, which makes some 150 words in any script."""
ADVICE = "Terms in documents that are not translations are matched by how they are used, so add more text."


def require_enough_text(corpus: ComparableCorpus) -> None:
    for side in (corpus.source, corpus.target):
        if sum(len(sentence.encode()) for sentence in set(side.sentences)) < FEWEST_BYTES:
            raise InputError(f"The {language_name(side.language)} collection is too small. {ADVICE}")


def nothing_found() -> InputError:
    return InputError(f"The collections are too small, or too unlike, to give any term pair. {ADVICE}")
