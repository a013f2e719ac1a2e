"""Copies of tagged sentences in the shapes that treebanks lack: labels, headings, commands."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from extraction.languages.tagging.training.treebanks import Annotated
from extraction.languages.text import Tag

LETTERS = {Tag.NOUN: "N", Tag.ADJ: "A", Tag.ADP: "p", Tag.DET: "d", Tag.CCONJ: "c", Tag.VERB: "V"}
NOUN_PHRASE = re.compile(r"(?<=[dp])A*N[NA]*(?:[pc]d?A*N[NA]*)?")
COMMAND = re.compile(r"(?<=.)V(?:cV)?d[NAdp]*[NA]")
LABELS, COMMANDS, RECASED = 0.25, 0.6, 0.12
"""How many of the noun phrases, of the verbs with objects, and of the sentences are copied."""
LONGEST_HEADING = 14


def variants_of(sentences: Sequence[Annotated]) -> Iterator[Annotated]:
    random = Random(0)
    for sentence in sentences:
        if len(sentence.words) <= LONGEST_HEADING and random.random() < RECASED:
            yield random.choice([_in_title_case, _in_capitals])(sentence)
        letters = "".join(LETTERS.get(word.tag, "-") for word in sentence.words)
        for command in COMMAND.finditer(letters):
            if random.random() < COMMANDS:
                yield _with_capital(_excerpt(sentence, *command.span()))
        for phrase in NOUN_PHRASE.finditer(letters):
            if len(phrase[0]) > 1 and random.random() < LABELS:
                label = _excerpt(sentence, *phrase.span())
                yield random.choice([label, _with_capital(label), _in_title_case(label), _in_capitals(label)])


def _excerpt(sentence: Annotated, first: int, last: int) -> Annotated:
    words = sentence.words[first:last]
    shift = words[0].start
    moved = [replace(word, start=word.start - shift, end=word.end - shift) for word in words]
    return Annotated(sentence.text[shift : words[-1].end], moved)


def _with_capital(sentence: Annotated) -> Annotated:
    return _raised(sentence, {0})


def _in_title_case(sentence: Annotated) -> Annotated:
    major = (Tag.NOUN, Tag.ADJ, Tag.VERB, Tag.ADV)
    return _raised(
        sentence,
        {0, *(word.start for word in sentence.words if word.tag in major or word.end - word.start > 3)},
    )


def _in_capitals(sentence: Annotated) -> Annotated:
    return _raised(sentence, set(range(len(sentence.text))))


def _raised(sentence: Annotated, offsets: set[int]) -> Annotated:
    letters = (letter.upper()[0] if at in offsets else letter for at, letter in enumerate(sentence.text))
    return replace(sentence, text="".join(letters))
