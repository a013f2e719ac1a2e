"""Untagged technical text, from folders of HTML manuals."""

from collections.abc import Sequence
from pathlib import Path

import lxml.html
import regex

from extraction.languages import language, split_sentences, tokenise
from extraction.languages.tagging.sampling import instructive_sentences

BLOCKS = "//p | //h1 | //h2 | //h3 | //div[@class='para']"
WORD = regex.compile(r"\p{L}{2,}")
NUMBERING = regex.compile(r"^[\d.]+ ")
LONGEST = 220


def read_manuals(folders: Sequence[Path], code: str, budget: int) -> list[str]:
    """Varied sentences of about `budget` tokens in all, without code or untranslated passages."""
    parser = lxml.html.HTMLParser(encoding="utf-8")
    pages = (lxml.html.parse(path, parser) for folder in folders for path in sorted(folder.rglob("*.html")))
    blocks = (" ".join(block.text_content().split()) for page in pages for block in page.xpath(BLOCKS))
    paragraphs = dict.fromkeys(NUMBERING.sub("", block) for block in blocks)
    prose = (sentence for sentence in split_sentences(paragraphs, code) if _is_prose(sentence, code))
    sentences = list(dict.fromkeys(_in_sentence_case(sentence, code) for sentence in prose))
    return [sentences[number] for number in instructive_sentences(tokenise(sentences, code), budget)]


def _is_prose(sentence: str, code: str) -> bool:
    words = WORD.findall(sentence)
    if len(words) < 2 or len(sentence) > LONGEST or sum(map(len, words)) < 0.7 * len(sentence):
        return False
    native, english = language(code), language("en")
    foreign = sum(not native.knows(word) or english.zipf(word) > native.zipf(word) + 1 for word in words)
    return foreign <= 0.2 * len(words)


def _in_sentence_case(sentence: str, code: str) -> str:
    """Undo an English heading's capitals, which would make the teacher see names."""
    first, *others = sentence.split()
    if code != "en" or any(word.islower() and len(word) > 4 for word in others):
        return sentence
    return " ".join(
        [
            first,
            *(
                word.lower() if word.istitle() and language(code).knows(word.lower()) else word
                for word in others
            ),
        ]
    )
