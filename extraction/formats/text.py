"""The one spelling in which text enters the program."""

import re
import unicodedata

CONTROL_CHARACTERS = r"\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff"
# Soft hyphen, zero-width space, direction marks and BOM. The joiners stay: Persian and Hindi spell with them.
_INVISIBLE = r"\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
_UNWANTED = re.compile(f"[{CONTROL_CHARACTERS}{_INVISIBLE}]")
_WRAPPED_LINE = re.compile(r"\n[ \t]+")


def clean(text: str) -> str:
    """Compose accents, straighten apostrophes, drop invisible characters and leave single plain spaces."""
    if not text.isprintable():
        text = " ".join(_UNWANTED.sub(_space_or_nothing, text).split())
    elif "  " in text:
        text = " ".join(text.split())
    if not text.isascii():
        text = text.replace("’", "'").replace("‘", "'").replace("\u2010", "-").replace("\u2011", "-")
        text = unicodedata.normalize("NFC", text)
    return text.strip()


def clean_lines(text: str) -> str:
    """`clean` for definitions and notes. Line breaks stay, except those of indented XML."""
    if "\n" not in text:
        return clean(text)
    return "\n".join(filter(None, map(clean, _WRAPPED_LINE.sub(" ", text).split("\n"))))


def _space_or_nothing(match: re.Match[str]) -> str:
    return " " if match[0].isspace() else ""
