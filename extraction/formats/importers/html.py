"""Web pages: the text that a reader sees, without scripts, code and navigation."""

import re
from collections.abc import Iterator

from lxml import etree

from extraction.formats.decoding import read_lines
from extraction.formats.files import InputFile
from extraction.formats.reader import Reader

_BLOCKS = (
    "address article aside blockquote body button caption dd details div dt figcaption footer form h1 h2 h3 "
    "h4 h5 h6 header hr legend li main ol option p section summary td th title tr ul"
)
_NOT_PROSE = "script style template noscript svg nav pre rt rp"
_PARAGRAPH_BREAK = "\u2029"


def paragraphs(file: InputFile, language: str) -> Iterator[str]:
    markup = re.sub(r"<\?xml[^>]*>", "", "".join(read_lines(file, [language])))
    collector = _Collector()
    parser = etree.HTMLParser(target=collector, no_network=True, huge_tree=True)
    parser.feed(markup or " ")
    return iter(str(parser.close()).split(_PARAGRAPH_BREAK))


class _Collector:
    """Receives the parser's events, in which every element is closed."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._hidden_depth = 0
        self._breaks = dict.fromkeys([*_BLOCKS.split(), "pre"], _PARAGRAPH_BREAK) | {"br": " ", "img": " "}
        self._not_prose = set(_NOT_PROSE.split())

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if self._hidden_depth or tag in self._not_prose or "hidden" in attributes:
            self._hidden_depth += 1
        self._pieces.append(self._breaks.get(tag, ""))

    def end(self, tag: str) -> None:
        self._hidden_depth = max(0, self._hidden_depth - 1)
        self._pieces.append(self._breaks.get(tag, ""))

    def data(self, text: str) -> None:
        if not self._hidden_depth:
            self._pieces.append(text)

    def close(self) -> str:
        return "".join(self._pieces)


READER = Reader("HTML", (".html", ".htm", ".xhtml"), xml_roots=("html", "HTML"), paragraphs=paragraphs)
