"""TBX 2 and 3, in any dialect and either style. Real exports break the schema, so none is required."""

from collections.abc import Iterator

from extraction.formats.concepts import Concept
from extraction.formats.entries import read_entry
from extraction.formats.exporters.tbx import unescape_id
from extraction.formats.files import InputFile
from extraction.formats.markup import XML_LANG, elements, require_root
from extraction.formats.reader import Reader
from extraction.formats.request import Request


def concepts(file: InputFile, request: Request) -> Iterator[Concept]:
    require_root(file, READER.title, READER.xml_roots)
    for entry in elements(file, "termEntry", "conceptEntry"):
        sections = entry.iterchildren("{*}langSet", "{*}langSec")
        languages = [(section.get(XML_LANG) or section.get("lang", ""), section) for section in sections]
        yield read_entry(
            entry, unescape_id(entry.get("id", "")), languages, ("tig", "ntig", "termSec"), request
        )


READER = Reader("TBX", (".tbx",), xml_roots=("martif", "tbx", "TBX"), concepts=concepts)
