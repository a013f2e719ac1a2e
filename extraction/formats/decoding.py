"""Text files, in Unicode or in the older encoding of one of the user's languages."""

import io
from collections.abc import Iterable, Iterator
from functools import partial
from typing import IO

import charset_normalizer

from extraction.errors import InputError
from extraction.formats import limits
from extraction.formats.codes import base_language
from extraction.formats.files import InputFile

_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_CODE_PAGES = {
    "cp932 euc_jp": "ja",
    "gb18030 cp950": "zh",
    "cp949": "ko",
    "cp874": "th",
    "cp1250": "bs cs hr hu pl ro sk sl sq",
    "cp1251": "be bg mk ru sr uk",
    "cp1253": "el",
    "cp1254": "az tr",
    "cp1255": "he",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
    "cp1258": "vi",
}
_SAMPLE_BYTES = 1 << 18


def read_lines(file: InputFile, languages: Iterable[str]) -> Iterator[str]:
    """Stream the lines, each with its `\\n`, whatever the file's encoding and line ends."""
    with file.open() as stream:
        sample = _sample(stream)
    match = charset_normalizer.from_bytes(sample, cp_isolation=_encodings(languages), threshold=1).best()
    if match is None:
        raise InputError(f"{file.name} is not text in an encoding that we know. Save it as UTF-8.")
    encoding = "utf_8_sig" if match.encoding == "utf_8" else match.encoding
    with file.open() as stream, io.TextIOWrapper(stream, encoding, errors="replace") as text:
        for number, line in enumerate(iter(partial(text.readline, limits.MAX_LINE_CHARACTERS), ""), 1):
            if len(line) == limits.MAX_LINE_CHARACTERS:
                raise InputError(
                    f"Line {number} of {file.name} reaches the limit of {len(line):,} characters."
                )
            if "\ufffd" in line and "\ufffd" not in str(match):
                raise file.damaged(f"it has bytes that are not {match.encoding.replace('_', '-')}", number)
            yield line


def _encodings(languages: Iterable[str]) -> list[str]:
    """A few words fit a dozen code pages, so offer only those that the user's languages are saved in."""
    pages = [
        next((pages for pages, users in _CODE_PAGES.items() if language in users.split()), "cp1252")
        for language in map(base_language, languages)
        if language != "en"  # English fits them all.
    ]
    return _UNICODE + (" ".join(pages).split() or ["cp1252"])


def _sample(stream: IO[bytes]) -> bytes:
    """The first block that says anything about the encoding, ending between two characters."""
    block = stream.read(_SAMPLE_BYTES)
    while block.isascii() and b"\0" not in block and (following := stream.read(_SAMPLE_BYTES)):
        block = following
    rest = stream.read(_SAMPLE_BYTES)
    return block + rest[: next((n for n in range(2, len(rest), 2) if rest[n - 1] <= ord(" ")), len(rest))]
