"""Languages. A module named after a language's code declares it; any other code gets general behaviour."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from importlib import import_module
from importlib.util import find_spec

import regex

from extraction.languages.base import Language
from extraction.languages.text import Tokens
from extraction.languages.tokeniser import split_words

HEAD_FIRST = {"ar", "ca", "fa", "ga", "gl", "he", "id", "ms", "ro", "th", "vi"}
COMPOUNDING = {"af", "da", "et", "fi", "hu", "is", "nb", "nn", "sv"}
KEY_WORDS = regex.compile(r"\w+(?:(?<=\d)[-.,/:]\d\w*)*[+#]*")
SENTENCE_END = regex.compile(
    r"""(?<![\w.])(?P<word>[\w.]*)[)\]"'”’»]*[.!?…।؟]+(?:[ ]?»|[)\]"'”’])*"""
    r"""(?=[ ][¿¡"'“‘«(\[ ]*[\p{Lu}\p{Lo}])"""
    r"|[。！？]+(?![」』）)。！？])"
)


@lru_cache(maxsize=256)
def language(code: str) -> Language:
    return _declared(re.split("[-_]", code.lower())[0])


@cache
def _declared(code: str) -> Language:
    if re.fullmatch("[a-z]{2}", code) and find_spec(f"{__name__}.{code}"):
        return import_module(f"{__name__}.{code}").LANGUAGE
    return Language(code, head_first=code in HEAD_FIRST, compounding=code in COMPOUNDING)


def key_words(text: str, code: str) -> list[str]:
    """The words of a text in lower case and the singular."""
    singular = language(code).singular
    return [singular(word) for word in KEY_WORDS.findall(unicodedata.normalize("NFKC", text).lower())]


def term_key(text: str, code: str) -> str:
    """What the spellings of one term share, whatever their case, number, hyphens, spaces and articles."""
    words = key_words(text, code)
    if not words:
        return text.strip()
    articles = language(code).articles
    # The last word always counts: "vitamin A" is not "vitamin".
    return "".join([word for word in words[:-1] if word not in articles] + words[-1:])


def split_sentences(paragraphs: Iterable[str], code: str) -> list[str]:
    abbreviations = language(code).abbreviations
    sentences = []
    for paragraph in paragraphs:
        start = 0
        for end in SENTENCE_END.finditer(paragraph):
            word = end["word"] or ""
            is_initial = len(word) == 1 and word.isupper()
            is_numbering = end.start() == start and not any(map(str.isalpha, word)) and bool(word)
            if not (is_initial or is_numbering or word.lower() in abbreviations):
                sentences.append(paragraph[start : end.end()].strip())
                start = end.end()
        sentences.append(paragraph[start:].strip())
    return [sentence for sentence in sentences if sentence]


def tokenise(sentences: Sequence[str], code: str) -> Tokens:
    declared = language(code)
    if declared.tokeniser:
        return declared.tokeniser(sentences, code)
    return split_words(sentences, code, declared.clitics)
