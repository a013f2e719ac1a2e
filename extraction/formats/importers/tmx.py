"""TMX 1.1 to 1.4. The header's `srclang` is often wrong, so only the units' own codes count."""

from collections.abc import Iterator

from extraction.formats.files import InputFile
from extraction.formats.inline import segment_text
from extraction.formats.markup import XML_LANG, elements, name_of, require_root
from extraction.formats.reader import Reader, Unit
from extraction.formats.request import Request


def units(file: InputFile, request: Request) -> Iterator[Unit]:
    require_root(file, READER.title, READER.xml_roots)
    for element in elements(file, "tu"):
        unit: Unit = {}
        for variant in element[:]:  # A slice, because lxml makes a list faster than an iterator.
            for child in variant[:]:
                if child.tag == "seg" or name_of(child) == "seg":
                    language = variant.get(XML_LANG) or variant.get("lang") or "und"
                    if not unit.get(language):
                        unit[language] = segment_text(child) if len(child) else child.text or ""
        yield unit


READER = Reader("TMX", (".tmx",), xml_roots=("tmx",), units=units)
