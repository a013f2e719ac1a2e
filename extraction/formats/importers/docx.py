"""Word documents: body, tables and text boxes, then the notes. Tracked changes count as accepted."""

from collections.abc import Iterator
from dataclasses import replace

from extraction.formats import limits
from extraction.formats.files import InputFile, members, open_package, refuse_above
from extraction.formats.markup import Element, elements, name_of
from extraction.formats.reader import Reader

_PARTS = ("word/document", "word/footnotes", "word/endnotes")
_CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
# Properties, deleted or moved text, reading aids, and the second copy of a text box that Word keeps.
_NOT_TEXT = {"pPr", "rPr", "del", "moveFrom", "rt", "Fallback"}


def paragraphs(file: InputFile, language: str) -> Iterator[str]:
    with open_package(file, "a Word document") as package:
        parts = [
            part for prefix in _PARTS for part in members(package, file.name) if part.name.startswith(prefix)
        ]
        if not parts:
            raise file.damaged("it is a ZIP file with no Word document in it")
        for part in parts:
            refuse_above(part.size, limits.MAX_DOCUMENT_BYTES, f"The text of {file.name}")
            for paragraph in elements(replace(part, name=file.name), "p", nested=False):
                yield from _text(paragraph).split("\n")


def _text(paragraph: Element) -> str:
    """With the paragraphs of its text boxes after it, each on a line of its own."""
    boxes: list[Element] = []
    own = "".join(_pieces(paragraph, boxes)).replace("\n", " ")
    return "\n".join([own, *map(_text, boxes)])


def _pieces(element: Element, boxes: list[Element]) -> Iterator[str]:
    for child in element:
        name = name_of(child)
        if name == "t":
            yield child.text or ""
        elif name == "p":
            boxes.append(child)
        elif name in _CHARACTERS:
            yield _CHARACTERS[name]
        elif name not in _NOT_TEXT:
            yield from _pieces(child, boxes)


READER = Reader("DOCX", (".docx", ".docm", ".dotx"), paragraphs=paragraphs)
