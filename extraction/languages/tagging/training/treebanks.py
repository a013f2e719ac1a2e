"""Universal Dependencies treebanks, with their tags carried over to our own tokens."""

import gzip
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

import numpy as np

from extraction.languages.text import Tag, Tags, Tokens

TREEBANK_NAMES = {
    "en": "English",
    "fr": "French",
    "it": "Italian",
    "nl": "Dutch",
    "de": "German",
    "es": "Spanish",
    "pt": "Portuguese",
    "ru": "Russian",
    "zh": "Chinese",
}


@dataclass(frozen=True)
class Word:
    start: int
    end: int
    tag: Tag
    number: int = 0
    head: int = -1


@dataclass(frozen=True)
class Annotated:
    text: str
    words: Sequence[Word]

    @property
    def held_out(self) -> bool:
        """One sentence in ten is never trained on, and measures the taggers."""
        return crc32(self.text.encode()) % 10 == 0


def read_treebanks(folder: Path, language: str) -> list[Annotated]:
    """The sentences of files named like `French-GSD.conllu.gz`."""
    paths = sorted(folder.glob(f"{TREEBANK_NAMES[language]}-*.conllu.gz"))
    blocks = [block for path in paths for block in gzip.decompress(path.read_bytes()).decode().split("\n\n")]
    return [parse_sentence(block) for block in blocks if block.strip()]


def parse_sentence(block: str) -> Annotated:
    text = ""
    words = []
    for form, spacing, row in _written_words(block):
        words.append(Word(len(text), len(text) + len(form), Tag[row[3]], int(row[0]), int(row[6])))
        text += form if "SpaceAfter=No" in spacing else f"{form} "
    return Annotated(text.rstrip(), words)


def _written_words(block: str) -> Iterator[tuple[str, str, list[str]]]:
    """Each word as written, its spacing, and its annotation. A contraction takes that of its first part."""
    rows = [line.split("\t") for line in block.splitlines() if line[:1].isdigit()]
    by_number = {row[0]: row for row in rows}
    done = 0
    for row in rows:
        first, _, last = row[0].partition("-")
        if "." in first or int(first) <= done:
            continue
        if last and by_number[last][1].startswith(("'", "’")):  # English 's is a token of its own.
            by_number[first][9], by_number[last][9] = "SpaceAfter=No", row[9]
            continue
        done = int(last or first)
        yield row[1], row[9], by_number[first]


def project_tags(sentences: Sequence[Annotated], tokens: Tokens) -> Tags:
    """Give each token the tag of the word that it overlaps; of several words, that of their head."""
    tags = np.full(len(tokens.forms), Tag.X, np.uint8)
    starts, ends = tokens.starts.tolist(), tokens.ends.tolist()
    for number, sentence in enumerate(sentences):
        word_at = {offset: word for word in sentence.words for offset in range(word.start, word.end)}
        for token in range(tokens.bounds[number], tokens.bounds[number + 1]):
            words = {
                word.number: word for at in range(starts[token], ends[token]) if (word := word_at.get(at))
            }
            heads = [word for word in words.values() if word.head not in words]
            if heads:
                head = max(heads, key=lambda word: word.tag != Tag.PUNCT)
                written = sentence.text[starts[token] : ends[token]]
                cut_off = not any(map(str.isalnum, written)) and head.end - head.start > len(written)
                tags[token] = Tag.PUNCT if cut_off else head.tag
    return tags
