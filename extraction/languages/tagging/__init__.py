"""Parts of speech for every language but Japanese, whose tokeniser tags it."""

from functools import cache
from pathlib import Path

from extraction.errors import InputError
from extraction.languages.tagging.perceptron import Described, Perceptron
from extraction.languages.text import Tags, Tokens

MODELS = Path(__file__).with_name("models")
SHIPPED = ("en", "fr", "it", "nl", "de", "es", "pt")


class NoTaggerError(InputError):
    """The language has no shipped tagger, and no encoder can stand in."""


@cache
def shipped_tagger(language: str) -> Perceptron:
    return Perceptron.load(MODELS / f"{language}.npz")


def tag(tokens: Tokens, encoder: object | None = None) -> Tags:
    language = tokens.language.partition("-")[0].lower()
    if language in SHIPPED:
        return shipped_tagger(language).tag(Described.of(tokens, language))
    raise NoTaggerError(f"There is no tagger for “{tokens.language}”. Use the method “statistical”.")
