"""Plain lists of pairs. None can mark a term as forbidden, so none holds one."""

from collections.abc import Sequence
from typing import IO

from extraction.errors import InputError
from extraction.formats.concepts import Concept
from extraction.formats.report import counted
from extraction.formats.spreadsheets import write_tsv
from extraction.formats.text import clean
from extraction.formats.writer import Writer

_TSV = "text/tab-separated-values; charset=utf-8"
_DEEPL_TERM_BYTES = 1024
_DEEPL_FILE_BYTES = 10 * 1024**2


def emit_tsv(concepts: list[Concept], languages: Sequence[str], stream: IO[bytes]) -> None:
    write_tsv([languages, *(pair for concept in concepts for pair in concept.pairs(*languages))], stream)


def emit_deepl(concepts: list[Concept], languages: Sequence[str], stream: IO[bytes]) -> list[str]:
    """DeepL takes one translation for each source term, and would read a header or a BOM as data."""
    pairs = list(dict.fromkeys(pair for concept in concepts for pair in concept.pairs(*languages)))
    fitting = [pair for pair in pairs if all(len(term.encode()) <= _DEEPL_TERM_BYTES for term in pair)]
    first: dict[str, str] = {}
    for source, target in fitting:
        first.setdefault(source, target)
    data = "".join(f"{source}\t{target}\n" for source, target in first.items()).encode()
    if len(data) > _DEEPL_FILE_BYTES:
        raise InputError("This glossary is larger than the 10 MB that DeepL accepts.")
    stream.write(data)
    left_out = {
        "DeepL takes one translation for each term": len(fitting) - len(first),
        f"DeepL takes terms of at most {_DEEPL_TERM_BYTES:,} bytes": len(pairs) - len(fitting),
    }
    return [f"{counted(count, 'pair')} left out: {why}." for why, count in left_out.items() if count]


def emit_omegat(concepts: list[Concept], languages: Sequence[str], stream: IO[bytes]) -> None:
    """The first line spares OmegaT from guessing the encoding."""
    stream.write(b"# Glossary in tab-separated format -*- coding: utf-8 -*-\n")
    for concept in concepts:
        comment = clean(concept.definition or concept.note)
        for source, target in concept.pairs(*languages):
            # OmegaT skips a line that starts with #, and trims the space that prevents it.
            line = f"{' ' if source.startswith('#') else ''}{source}\t{target}\t{comment}"
            stream.write(line.rstrip("\t").encode() + b"\n")


WRITERS = [
    Writer("tsv", "Tab-separated pairs", ".tsv", _TSV, emit_tsv, bilingual=True),
    Writer("deepl", "DeepL glossary", ".tsv", _TSV, emit_deepl, bilingual=True),
    Writer("omegat", "OmegaT glossary", ".txt", "text/plain; charset=utf-8", emit_omegat, bilingual=True),
]
