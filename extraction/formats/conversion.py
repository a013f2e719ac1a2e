"""From any file that can be read to any glossary format."""

from itertools import chain, islice
from operator import itemgetter
from pathlib import Path
from typing import IO

from extraction.errors import InputError
from extraction.formats.concepts import Concept, Term
from extraction.formats.files import InputFile, Paths, list_files, replacing
from extraction.formats.headers import TEXT
from extraction.formats.memories import Memory
from extraction.formats.reader import Reader
from extraction.formats.registry import holds_table, recognise, writers
from extraction.formats.report import counted, missing_languages
from extraction.formats.request import Request
from extraction.formats.spreadsheets import write_tsv
from extraction.formats.tables import read_tables
from extraction.formats.termbases import read_termbase
from extraction.formats.writer import Writer
from extraction.progress import Progress, silent

_ROWS_JUDGED = 200
_LONGEST_TERM_WORDS = 8
_SENTENCE_ENDS = (".", "!", "?", "。", "！", "？")


def convert(
    paths: Paths, request: Request, output: Path, format: str | None = None, progress: Progress = silent
) -> list[str]:
    """Write `output`, whole or not at all. Returns what to tell the user."""
    writer = writers()[format] if format else _writer_for(output)
    writer.check_languages(request.languages)
    files = list_files(paths)
    with replacing(output) as stream:
        if not all(_holds_terms(file, reader, request, len(files)) for file, reader in recognise(files)[0]):
            return _convert_memory(Memory(files, request), writer, stream, progress)
        concepts = read_termbase(files, request)
        found = {term.language for concept in concepts for term in concept.terms}
        if missing := [code for code in request.languages if code not in found]:
            raise missing_languages(files[0].name if len(files) == 1 else "The input", missing, sorted(found))
        return [_summary(concepts, request), *writer.write(concepts, request.languages, stream)]


def _writer_for(output: Path) -> Writer:
    """Where several formats share an extension, the one that is named after it."""
    fitting = [writer for writer in writers().values() if writer.extension == output.suffix.lower()]
    if not fitting:
        raise InputError(
            f"The name {output.name} does not tell the format. Choose one of {', '.join(writers())}."
        )
    return next((writer for writer in fitting if writer.extension == f".{writer.name}"), fitting[0])


def _holds_terms(file: InputFile, reader: Reader, request: Request, file_count: int) -> bool:
    """It matters because `ABS = ABS` is an entry in a glossary, but an untranslated copy in a memory."""
    if not reader.tables or (file_count > 1 and not holds_table(file, reader)):
        return reader.concepts is not None
    for table in read_tables(file, reader, request):
        if any(
            column.field not in (None, TEXT, "id", "note", "status", "context") for column in table.columns
        ):
            return True
        units = list(islice(table.units(), _ROWS_JUDGED))
        return 4 * sum(any(map(_is_sentence, unit.values())) for unit in units) <= len(units)
    return True


def _is_sentence(text: str) -> bool:
    return text.rstrip().endswith(_SENTENCE_ENDS) or len(text.split()) > _LONGEST_TERM_WORDS


def _convert_memory(memory: Memory, writer: Writer, stream: IO[bytes], progress: Progress) -> list[str]:
    languages = memory.request.languages
    units = memory.units(progress)
    notes = []
    if writer.name == "tsv":  # The one format that a whole memory goes into, so it is streamed.
        write_tsv(chain([languages], map(itemgetter(*languages), units)), stream)
    else:
        distinct = dict.fromkeys(tuple(Term(*item) for item in unit.items()) for unit in units)
        notes = writer.write((Concept("", terms) for terms in distinct), languages, stream)
    return [memory.report.summary(), *notes]


def _summary(concepts: list[Concept], request: Request) -> str:
    text = f"{counted(len(concepts), 'concept')} read"
    for language in request.languages:
        lacking = sum(not concept.terms_in(language) for concept in concepts)
        text += f", {lacking:,} without a term in {language}" if lacking else ""
    return text + "."
