"""Gettext catalogues. A plural entry counts once, by its singular."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from extraction.formats.decoding import read_lines
from extraction.formats.files import InputFile
from extraction.formats.reader import Reader, Skip, Unit
from extraction.formats.request import Request
from extraction.formats.unlabelled import Sides

_STATEMENT = re.compile(r'(msgctxt|msgid|msgid_plural|msgstr(?:\[\d+])?)?\s*"(.*)"')
_ESCAPE = re.compile(r"\\(.)")
_LANGUAGE = re.compile(r"(?:^|\\n)(X-Source-)?Language: *([A-Za-z]{2,3}(?:[-_][A-Za-z0-9]+)*)(?![A-Za-z])")


@dataclass
class _Entry:
    strings: dict[str, str] = field(default_factory=dict)
    skip: Skip | None = None

    @property
    def translation(self) -> str | None:
        return self.strings.get("msgstr", self.strings.get("msgstr[0]"))


def units(file: InputFile, request: Request) -> Iterator[Unit | Skip]:
    stated: dict[str, str] = {}
    codes = None
    for entry in _entries(file, request):
        original, translation = entry.strings.get("msgid"), entry.translation or ""
        if entry.skip == Skip.OBSOLETE:
            yield entry.skip
        elif not original:
            stated = dict(_LANGUAGE.findall(translation)) or stated
        elif entry.skip and request.targets and translation:
            yield entry.skip
        else:
            codes = codes or Sides(file, request).both(stated.get("X-Source-"), stated.get(""))
            yield dict(
                zip(codes, (_unescape(original), "" if entry.skip else _unescape(translation)), strict=True)
            )


def _entries(file: InputFile, request: Request) -> Iterator[_Entry]:
    entry, keyword = _Entry(), "msgstr"  # Some tools write the header's strings with no keyword.
    for number, line in enumerate(map(str.strip, read_lines(file, request.languages)), 1):
        obsolete = line.startswith("#~") and not line.startswith("#~|")
        line = line.removeprefix("#~").lstrip() if obsolete else line
        if entry.translation is not None and line.startswith(("#", "msgctxt", "msgid")):
            yield entry
            entry, keyword = _Entry(), ""
        if line.startswith("#,") and "fuzzy" in line:
            entry.skip = Skip.FUZZY
        elif (match := _STATEMENT.fullmatch(line)) and (keyword := match[1] or keyword):
            if match[1] in entry.strings:
                raise file.damaged(f"the entry has a second {keyword}", number)
            entry.strings[keyword] = entry.strings.get(keyword, "") + match[2]
            entry.skip = Skip.OBSOLETE if obsolete else entry.skip
        elif line and not obsolete and not line.startswith(("#", "domain ")):
            raise file.damaged(f"expected msgid, msgstr or a string in quotes, not “{line[:40]}”", number)
    if entry.strings:
        yield entry


def _unescape(string: str) -> str:
    return _ESCAPE.sub(lambda match: " " if match[1] in "abfnrtv" else match[1], string)


READER = Reader("PO", (".po", ".pot"), units=units)
