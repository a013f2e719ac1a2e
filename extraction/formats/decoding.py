"""Text files, in Unicode or in the older encoding of one of the user's languages."""

import io
import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import IO

import chardet

from extraction.errors import InputError
from extraction.formats import limits
from extraction.formats.codes import base_language
from extraction.formats.files import InputFile

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_CODE_PAGES = {
    "cp932 euc_jp": "ja",
    "gb18030 big5hkscs": "zh",
    "cp949": "ko",
    "cp874": "th",
    "cp1250 iso8859-2": "bs cs hr hu pl ro sk sl sq",
    "cp1251 koi8-r": "be bg mk ru sr uk",
    "cp1253 iso8859-7": "el",
    "cp1254": "az tr",
    "cp1255": "he",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
    "cp1258": "vi",
}
_BLOCK_BYTES = 1 << 16
_UTF_8_READ_AS_WESTERN = re.compile("Ã[©¨ª§¤¶¼³±²¬«]|â€™")


def read_lines(file: InputFile, languages: Iterable[str]) -> Iterator[str]:
    """Stream the lines, each with its `\\n`, whatever the file's encoding and line ends."""
    pages = _code_pages(languages)
    with file.open() as stream:
        found = chardet.detect(
            _sample(stream),
            include_encodings=_UNICODE + pages,
            no_match_encoding=pages[0],
            compat_names=False,
        )
    encoding = found["encoding"] or "utf-8"
    with file.open() as stream, io.TextIOWrapper(stream, encoding) as text:
        number = 0
        try:
            for number, line in enumerate(iter(partial(text.readline, limits.MAX_LINE_CHARACTERS), ""), 1):
                if len(line) == limits.MAX_LINE_CHARACTERS:
                    raise InputError(
                        f"Line {number} of {file.name} reaches the limit of {len(line):,} characters."
                    )
                if encoding == "cp1252" and _UTF_8_READ_AS_WESTERN.search(line):
                    raise file.damaged("this line is in UTF-8, but other parts of the file are not", number)
                yield line
        except UnicodeDecodeError as error:
            number += 1 + error.object[: error.start].count(b"\n")
            raise file.damaged(
                f"it has bytes that are not {encoding} text. Save it as UTF-8", number
            ) from error


def _code_pages(languages: Iterable[str]) -> list[str]:
    """A few words fit a dozen code pages, so offer only those that the user's languages are saved in."""
    wanted = set(map(base_language, languages)) - {"en"}  # English fits them all.
    pages = [
        page for names, users in _CODE_PAGES.items() if wanted & set(users.split()) for page in names.split()
    ]
    western = wanted - set(" ".join(_CODE_PAGES.values()).split())
    return [*pages, "cp1252"] if western or not pages else pages


def _sample(stream: IO[bytes]) -> bytes:
    """A large file may be plain ASCII for a long way, which says nothing about the rest."""
    block = stream.read(_BLOCK_BYTES)
    while block.isascii() and b"\0" not in block and (following := stream.read(_BLOCK_BYTES)):
        block = following
    return block + stream.read(2 * _BLOCK_BYTES)
