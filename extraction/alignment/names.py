"""Which file goes with which, judged by their names."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence

LANGUAGE_MARKS = {
    "de": "deu ger german deutsch allemand",
    "en": "eng english anglais englisch engels inglese ingles",
    "es": "spa esp spanish espanol espagnol spanisch",
    "fr": "fra fre french francais franzosisch frans francese frances",
    "it": "ita italian italiano italien italienisch",
    "ja": "jp jpn japanese japonais 日本語",
    "nl": "nld dut dutch nederlands neerlandais",
    "pl": "pol polish polski",
    "pt": "por portuguese portugues portugais",
    "ru": "rus russian russe",
    "zh": "cn zho chi chs cht chinese chinois 中文",
}
ROLE_MARKS = {"source", "src", "original", "target", "tgt", "trg", "translation", "translated"}
REGIONS = "at|au|be|br|ca|ch|cn|de|es|fr|gb|hans|hant|it|jp|mx|nl|pl|pt|ru|tw|uk|us"

EXTENSION = re.compile(r"\.[a-z][a-z0-9]{0,7}$", re.IGNORECASE)
CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z]{2,3}(?![A-Za-z]))")
ACCENT = re.compile("[\u0300-\u036f]")
PART = re.compile(r"\d+|[^\W\d_]+")


def pair_names(
    source_names: Sequence[str], target_names: Sequence[str], source_language: str, target_language: str
) -> list[tuple[int, int]]:
    """The positions of names that match: `fr/Manual_FR.docx` goes with `manual.en-GB.txt`.

    Strict readings come before loose ones, and a reading that fits two files of one side pairs neither.
    """
    marks = _marks_of(source_language, target_language)
    readings: list[Callable[[str], Hashable]] = [
        str,
        _words,
        lambda name: (tuple(marks.sub(" ", _words(name)).split()), name.rpartition(".")[2].lower()),
        lambda name: tuple(marks.sub(" ", _words(name)).split()),
        lambda name: tuple(marks.sub(" ", _words(re.split(r"[/\\]", name)[-1])).split()),
    ]
    sources, targets = dict(enumerate(source_names)), dict(enumerate(target_names))
    pairs = []
    for reading in readings:
        partners = _by_reading(targets, reading)
        for key, source in _by_reading(sources, reading).items():
            if key in partners:
                pairs.append((source, partners[key]))
                del sources[source], targets[partners[key]]
    return sorted(pairs)


def _by_reading(names: Mapping[int, str], reading: Callable[[str], Hashable]) -> dict[Hashable, int]:
    keys = {position: reading(name) for position, name in names.items()}
    uses = Counter(keys.values())
    return {key: position for position, key in keys.items() if uses[key] == 1}


def _words(name: str) -> str:
    """The name without extension, case, accents, punctuation or leading zeros."""
    stem = CAMEL_HUMP.sub(" ", EXTENSION.sub("", name))
    parts = PART.findall(unicodedata.normalize("NFC", ACCENT.sub("", unicodedata.normalize("NFKD", stem))))
    return " ".join(part.casefold().lstrip("0") or "0" for part in parts)


def _marks_of(*languages: str) -> re.Pattern[str]:
    codes = {language.partition("-")[0].lower() for language in languages}
    marks = codes | ROLE_MARKS | {mark for code in codes for mark in LANGUAGE_MARKS.get(code, "").split()}
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(marks)))})\b(?: (?:{REGIONS})\b)?")
