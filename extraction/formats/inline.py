"""The text of a TMX or XLIFF segment, without its inline codes and without words glued together."""

import re

from extraction.formats.markup import Element, name_of

_GAP = "\uffff"  # Cannot occur in XML.
_PAIRED_CODES = {"bpt", "ept", "bx", "ex", "sc", "ec", "it", "sm", "em"}
_STANDALONE_CODES = {"ph", "x", "ut", "cp", ""}  # An unexpanded entity has no name.
_BREAK = re.compile(r"</?(br|p|div|li|t[dhr]|h\d|w:tab|w:br)\b|\\(par|line|tab|cell)\b", re.IGNORECASE)
_FORMATTING = re.compile(
    r"</?(b|i|u|em|strong|su[bp]|span|font|cf|a)\b|\{\\|\}$|\\-$|<:?(softhyphen|shy)|&shy;", re.IGNORECASE
)
_UNSPACED = r"\u0e00-\u0eff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
_GAP_BETWEEN_WORDS = re.compile(
    rf"(?<=[\w.,;:!?)\]»”%])(?<![{_UNSPACED}]){_GAP}+(?=[\w(\[«“¿¡])(?![{_UNSPACED}])"
)


def segment_text(segment: Element) -> str:
    if not len(segment):
        return segment.text or ""
    text = _with_gaps(segment)
    return _GAP_BETWEEN_WORDS.sub(" ", text).replace(_GAP, "") if _GAP in text else text


def _with_gaps(element: Element) -> str:
    parts = [element.text or ""]
    for child in element[:]:
        name = name_of(child)
        if name in _PAIRED_CODES:
            parts.append(_GAP if _BREAK.search(child.text or "") else "")
        elif name in _STANDALONE_CODES:
            # It may stand for a tab or a line break, unless it shows itself to be formatting.
            native = child.text or ""
            parts.append("" if _FORMATTING.match(native) and not _BREAK.search(native) else _GAP)
        elif not _is_deleted(child):
            parts.append(_with_gaps(child))
        parts.append(child.tail or "")
    return "".join(parts)


def _is_deleted(mark: Element) -> bool:
    """A tracked deletion, as Trados and memoQ write it."""
    return mark.get("mtype") == "x-sdl-deleted" or mark.get("{MQXliff}tctype") == "del"
