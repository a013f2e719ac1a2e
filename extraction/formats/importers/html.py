"""Web pages: the text that a reader sees, without scripts, code and navigation."""

from collections.abc import Iterator

from lxml import etree

from extraction.formats.decoding import read_lines
from extraction.formats.files import InputFile
from extraction.formats.markup import Element, name_of
from extraction.formats.reader import Reader

_BLOCKS = (
    "address article aside blockquote body button caption dd details div dt figcaption footer form h1 h2 h3 "
    "h4 h5 h6 header hr legend li main nav ol option p pre section summary td th title tr ul"
)
_NOT_PROSE = {"script", "style", "template", "noscript", "svg", "nav", "pre", "rt", "rp"}
_PARAGRAPH_BREAK = "\u2029"
_SEPARATORS = dict.fromkeys(_BLOCKS.split(), _PARAGRAPH_BREAK) | {"br": " ", "img": " "}


def paragraphs(file: InputFile, language: str) -> Iterator[str]:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    page = etree.fromstring("".join(read_lines(file, [language])).encode(), parser)
    return iter(() if page is None else "".join(_pieces(page)).split(_PARAGRAPH_BREAK))


def _pieces(page: Element) -> Iterator[str]:
    walk = etree.iterwalk(page, events=("start", "end"))
    for event, element in walk:
        yield _SEPARATORS.get(name_of(element), "")
        if event == "end":
            yield element.tail or ""
        elif name_of(element) in _NOT_PROSE or "hidden" in element.attrib:
            walk.skip_subtree()
        else:
            yield element.text or ""


READER = Reader("HTML", (".html", ".htm", ".xhtml"), xml_roots=("html", "HTML"), paragraphs=paragraphs)
