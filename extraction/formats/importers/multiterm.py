"""The XML export of Trados MultiTerm."""

from collections.abc import Iterator

from extraction.formats.codes import code_for
from extraction.formats.concepts import Concept
from extraction.formats.entries import read_entry
from extraction.formats.files import InputFile
from extraction.formats.markup import Element, elements
from extraction.formats.reader import Reader
from extraction.formats.request import Request


def concepts(file: InputFile, request: Request) -> Iterator[Concept]:
    for entry in elements(file, "conceptGrp"):
        languages = [(_language(group), group) for group in entry.iterchildren("languageGrp")]
        yield read_entry(entry, entry.findtext("concept", ""), languages, ("termGrp",), request)


def _language(group: Element) -> str:
    language = group.find("language")
    return "" if language is None else language.get("lang") or code_for(language.get("type", "")) or ""


READER = Reader("MultiTerm XML", (), xml_roots=("mtf",), concepts=concepts)
