"""Finds the formats: each module in `importers` has a `READER`, and each in `exporters` has `WRITERS`."""

import importlib
import pkgutil
import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from types import ModuleType

from extraction.errors import InputError
from extraction.formats.codes import code_for
from extraction.formats.files import InputFile, Paths, list_files
from extraction.formats.markup import root_name
from extraction.formats.reader import Reader
from extraction.formats.writer import Writer

DEFAULT_WRITER = "tbx"
_SAVE_AS = {".doc": "DOCX", ".rtf": "DOCX", ".odt": "DOCX", ".xls": "XLSX", ".ods": "XLSX"}
_EXPORT_AS = {".sdltm": "TMX", ".sdltb": "MultiTerm XML"}
_TWO_TEXT_CELLS = re.compile(r"[^\s\d.)]{2}[^\t]{0,2000}\t.*[^\s\d.,]")


class Content(Enum):
    MEMORY = auto()
    """Tables count as memories, although they can be read as term lists too."""

    TERMBASE = auto()
    DOCUMENTS = auto()


@cache
def readers() -> dict[str, Reader]:
    return {module.__name__.rpartition(".")[2]: module.READER for module in _modules("importers")}


@cache
def writers() -> dict[str, Writer]:
    """By name, the default first."""
    found = [writer for module in _modules("exporters") for writer in module.WRITERS]
    return {w.name: w for w in sorted(found, key=lambda w: (not w.name.startswith(DEFAULT_WRITER), w.name))}


def reader_for(file: InputFile) -> Reader | None:
    """Trust the root element over the extension: memoQ, for one, saves its XLIFF under three."""
    root = root_name(file)
    for reader in readers().values():
        if root in reader.xml_roots:
            return reader
    for reader in readers().values():
        if file.extension in reader.extensions:
            return reader
    is_text = not file.extension or code_for(file.extension[1:]) or not (file.packed or root)
    return readers()["text"] if is_text and "\0" not in file.glimpse() and not _advice(file) else None


def recognise(paths: Paths) -> tuple[list[tuple[InputFile, Reader]], list[str]]:
    """Each readable file with its reader, and the names of those in folders or ZIPs that have none."""
    readable, passed_over = [], []
    for file in list_files(paths):
        if file.size and (reader := reader_for(file)):
            readable.append((file, reader))
        elif file.packed:
            passed_over.append(file.name)
        else:
            raise _unreadable(file)
    if not readable:
        raise InputError(f"None of the files can be read ({', '.join(passed_over[:3])}). {_on_offer()}")
    return readable, passed_over


def content_of(paths: Paths) -> Content:
    """What the files hold. A memory decides it, since a ZIP of memories often has a read-me beside them."""
    files, _ = recognise(paths)
    if any(reader.units or (reader.tables and not reader.paragraphs) for _, reader in files):
        return Content.MEMORY
    if any(reader.concepts for _, reader in files):
        return Content.TERMBASE
    return Content.MEMORY if all(holds_table(*pair) for pair in files) else Content.DOCUMENTS


def holds_table(file: InputFile, reader: Reader) -> bool:
    """A text file is a table if most lines have words on both sides of a tab, or if it has a header."""
    if not (reader.tables and reader.paragraphs):
        return reader.tables is not None
    lines = [line[:2000] for line in file.glimpse().splitlines()[:200] if line.strip()]
    if sum(bool(_TWO_TEXT_CELLS.search(line)) for line in lines) > 0.6 * len(lines):
        return True
    rows = [re.split("[\t;,]", line.replace('"', "")) for line in lines[:3]]
    return any(len(row) > 1 and max(map(len, row)) < 12 and all(map(code_for, row)) for row in rows)


def _modules(package: str) -> Iterator[ModuleType]:
    parent = importlib.import_module(f"extraction.formats.{package}")
    for module in pkgutil.iter_modules(parent.__path__):
        yield importlib.import_module(f"{parent.__name__}.{module.name}")


def _unreadable(file: InputFile) -> InputError:
    if not file.size:
        return InputError(f"{file.name} is empty.")
    return InputError(f"{file.name} is not in a format that can be read. {_advice(file) or _on_offer()}")


def _advice(file: InputFile) -> str | None:
    if file.extension in _SAVE_AS:
        return f"Save it as {_SAVE_AS[file.extension]} first."
    return f"Export it as {_EXPORT_AS[file.extension]} first." if file.extension in _EXPORT_AS else None


def _on_offer() -> str:
    return f"Use {', '.join(reader.title for reader in readers().values())}, or a ZIP of these."
