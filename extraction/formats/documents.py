"""Documents, read as paragraphs."""

from dataclasses import dataclass

from extraction.errors import InputError
from extraction.formats import limits
from extraction.formats.files import InputFile, Paths, refuse_above
from extraction.formats.identify import check_languages
from extraction.formats.memories import Memory
from extraction.formats.reader import Reader
from extraction.formats.registry import recognise
from extraction.formats.request import Request
from extraction.formats.text import clean
from extraction.progress import Progress, silent


@dataclass(frozen=True)
class TextDocument:
    name: str
    paragraphs: list[str]


def read_documents(paths: Paths, language: str, progress: Progress = silent) -> list[TextDocument]:
    """The documents that have text. Of a memory or table, the text in `language` makes one document."""
    files, _ = recognise(paths)
    if any(reader.paragraphs for _, reader in files):  # Then a folder's spreadsheets are not its text.
        files = [(file, reader) for file, reader in files if reader.paragraphs or not file.packed]
    documents: dict[tuple[str, ...], TextDocument] = {}
    for number, (file, reader) in enumerate(files):
        progress("Reading", number / len(files))
        if paragraphs := _paragraphs(file, reader, language):
            documents.setdefault(tuple(paragraphs), TextDocument(file.name, paragraphs))
        elif not file.packed:
            raise InputError(f"{file.name} has no text.")
    if not documents:
        raise InputError("None of the documents has any text.")
    name = files[0][0].name if len(files) == 1 else f"{files[0][0].name} and the other documents"
    check_languages({language: [paragraph for text in documents for paragraph in text]}, name)
    return list(documents.values())


def _paragraphs(file: InputFile, reader: Reader, language: str) -> list[str]:
    if reader.paragraphs is None:
        return [unit[language] for unit in Memory([file], Request(language)).units()]
    refuse_above(file.size, limits.MAX_DOCUMENT_BYTES, file.name)
    return list(filter(None, map(clean, reader.paragraphs(file, language))))
