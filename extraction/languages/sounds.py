"""Words of any script as rough Latin sounds, in which cognates and loan words come out alike."""

import re
from collections.abc import Sequence

from anyascii import anyascii

from extraction.languages import ja, language

# A small kana replaces the vowel before it, which "^" marks for the rules below.
SMALL_KANA = str.maketrans(
    dict(zip("ャュョァィゥェォ", ["^ya", "^yu", "^yo", "^a", "^i", "^u", "^e", "^o"], strict=True))
    | {"ッ": ""}
)
RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"(sh|ch|j)i\^y", r"\1"),
        (r"[aeiou]\^", ""),
        (r"[^a-z0-9\n]", ""),
        (r"[ct]ch", "ch"),
        (r"ph", "f"),
        (r"th", "t"),
        (r"qu|ck|c(?![eiyh])", "k"),
        (r"c(?!h)|z", "s"),
        (r"x", "ks"),
        (r"y", "i"),
        (r"ou", "o"),
        (r"m(?=[bmp])", "n"),
        (r"([a-z])\1+", r"\1"),
    ]
]


def sounds(texts: Sequence[str], code: str) -> list[str]:
    """Each text without spaces, and without the distinctions that borrowing tends to lose."""
    if language(code) is ja.LANGUAGE:
        texts = ["".join(words).translate(SMALL_KANA) for words in ja.readings(texts)]
    joined = "".join(anyascii(text).replace("\n", "") + "\n" for text in texts).lower()
    for pattern, replacement in RULES:
        joined = pattern.sub(replacement, joined)
    return joined.split("\n")[:-1]
