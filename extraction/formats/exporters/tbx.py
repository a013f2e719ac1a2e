"""TBX-Basic, versions 2 and 3. They differ only in their frame and in the names of three elements."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import IO

from extraction.formats.codes import tidy_code
from extraction.formats.concepts import Concept, Term
from extraction.formats.fields import PARTS_OF_SPEECH, TERM_TYPES
from extraction.formats.writer import Writer, escape

_SOURCE = "<fileDesc><sourceDesc><p>Exported from termreview</p></sourceDesc></fileDesc>"
_NOT_IN_ID = re.compile(r"[^A-Za-z0-9._-]|_(?=x[0-9A-F]+_)")
_ESCAPED = re.compile(r"_x([0-9A-F]{4,5})_")
_BAD_START = re.compile(r"_*[0-9.-]")


@dataclass(frozen=True)
class Version:
    opening: str
    closing: str
    concept: str
    language: str
    term: str

    def emit(self, concepts: list[Concept], languages: Sequence[str], stream: IO[bytes]) -> None:
        opening = self.opening.format(language=tidy_code(languages[0]), source=_SOURCE)
        stream.write(f'<?xml version="1.0" encoding="UTF-8"?>\n{opening}\n<text><body>\n'.encode())
        for concept in concepts:
            stream.write("".join(self._entry(concept, languages)).encode())
        stream.write(f"</body></text>\n{self.closing}\n".encode())

    def _entry(self, concept: Concept, languages: Sequence[str]) -> Iterator[str]:
        yield f'<{self.concept} id="{escape_id(concept.id)}">\n'
        if concept.subject:
            yield f'  <descrip type="subjectField">{escape(concept.subject)}</descrip>\n'
        if concept.definition:
            yield f'  <descrip type="definition">{escape(concept.definition)}</descrip>\n'
        if concept.note:
            yield f"  <note>{escape(concept.note)}</note>\n"
        for language in languages:
            # Tools that ignore statuses take the first term, so a forbidden one goes last.
            if terms := sorted(concept.terms_in(language), key=lambda term: term.forbidden):
                yield f'  <{self.language} xml:lang="{tidy_code(language)}">\n'
                for term in terms:
                    yield f"    <{self.term}>\n{''.join(_term(term))}    </{self.term}>\n"
                yield f"  </{self.language}>\n"
        yield f"</{self.concept}>\n"


def _term(term: Term) -> Iterator[str]:
    yield f"      <term>{escape(term.text)}</term>\n"
    if term.part_of_speech:
        value = term.part_of_speech if term.part_of_speech in PARTS_OF_SPEECH else "other"
        yield f'      <termNote type="partOfSpeech">{value}</termNote>\n'
    if term.type in TERM_TYPES:
        yield f'      <termNote type="termType">{term.type}</termNote>\n'
    if term.status:
        yield f'      <termNote type="administrativeStatus">{term.status}Term-admn-sts</termNote>\n'
    if term.context:
        yield f'      <descrip type="context">{escape(term.context)}</descrip>\n'
    if term.note:
        yield f"      <note>{escape(term.note)}</note>\n"


def escape_id(entry_id: str) -> str:
    """Make any id an XML name, in a way that `unescape_id` undoes: `17` becomes `_17`."""
    entry_id = _NOT_IN_ID.sub(lambda match: f"_x{ord(match[0]):04X}_", entry_id)
    return "_" + entry_id if _BAD_START.match(entry_id) else entry_id


def unescape_id(name: str) -> str:
    name = name.removeprefix("_") if _BAD_START.match(name) else name
    return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), name)


_VERSION_2 = Version(
    '<martif type="TBX-Basic" xml:lang="{language}">\n<martifHeader>{source}'
    '<encodingDesc><p type="XCSURI">TBXBasicXCSV02.xcs</p></encodingDesc></martifHeader>',
    "</martif>",
    concept="termEntry",
    language="langSet",
    term="tig",
)
_VERSION_3 = Version(
    '<tbx xmlns="urn:iso:std:iso:30042:ed-2" type="TBX-Basic" style="dca" xml:lang="{language}">\n'
    "<tbxHeader>{source}</tbxHeader>",
    "</tbx>",
    concept="conceptEntry",
    language="langSec",
    term="termSec",
)

WRITERS = [
    Writer("tbx", "TBX-Basic", ".tbx", "application/x-tbx+xml", _VERSION_2.emit),
    Writer("tbx3", "TBX-Basic, version 3", ".tbx", "application/x-tbx+xml", _VERSION_3.emit),
]
