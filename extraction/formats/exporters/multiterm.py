"""The XML that Trados MultiTerm imports without conversion."""

import re
from collections.abc import Iterator, Sequence
from typing import IO

from extraction.formats.codes import base_language, language_name, tidy_code
from extraction.formats.concepts import Concept
from extraction.formats.writer import Writer, escape

_NUMBERED_ID = re.compile(r"c?([1-9][0-9]{0,8})")


def emit(concepts: list[Concept], languages: Sequence[str], stream: IO[bytes]) -> None:
    bases = [base_language(code) for code in languages]
    names = {
        c: language_name(c if bases.count(base) > 1 else base)
        for c, base in zip(languages, bases, strict=True)
    }
    stream.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<mtf>\n')
    for concept, number in zip(concepts, _numbers(concepts), strict=True):
        stream.write("".join(_entry(concept, number, names)).encode())
    stream.write(b"</mtf>\n")


def _numbers(concepts: list[Concept]) -> list[int]:
    """MultiTerm numbers its entries. Ids such as `17` or `c17` give the number; other entries follow on."""
    own = [int(match[1]) if (match := _NUMBERED_ID.fullmatch(concept.id)) else 0 for concept in concepts]
    highest = max(own)
    numbers: dict[int, None] = {}
    for number in own:
        if not number or number in numbers:
            number = highest = highest + 1
        numbers[number] = None
    return list(numbers)


def _entry(concept: Concept, number: int, names: dict[str, str]) -> Iterator[str]:
    yield f"<conceptGrp>\n  <concept>{number}</concept>\n"
    yield _field("Entry ID", "" if concept.id == str(number) else concept.id)
    yield _field("Subject", concept.subject)
    yield _field("Definition", concept.definition)
    yield _field("Note", concept.note)
    for code, name in names.items():
        if terms := concept.terms_in(code):
            yield f'  <languageGrp>\n  <language type="{escape(name)}" lang="{tidy_code(code).upper()}"/>\n'
            for term in terms:
                yield f"  <termGrp>\n  <term>{escape(term.text)}</term>\n"
                yield _field("Status", term.status)
                yield _field("Part of speech", term.part_of_speech)
                yield _field("Term type", term.type)
                yield _field("Context", term.context)
                yield _field("Note", term.note)
                yield "  </termGrp>\n"
            yield "  </languageGrp>\n"
    yield "</conceptGrp>\n"


def _field(name: str, value: str) -> str:
    return f'  <descripGrp><descrip type="{name}">{escape(value)}</descrip></descripGrp>\n' if value else ""


WRITERS = [Writer("multiterm", "MultiTerm XML", ".xml", "application/xml", emit)]
