"""Memories, documents and termbases in; glossaries and candidate lists out.

To add a format, add one module to `importers` or `exporters`.
"""

from extraction.formats.aligned import line_aligned
from extraction.formats.candidates import (
    CANDIDATE_MEDIA_TYPES,
    read_candidates,
    save_candidates,
    write_candidates,
)
from extraction.formats.codes import base_language, language_name, normalise_code
from extraction.formats.concepts import Concept, Status, Term
from extraction.formats.conversion import convert
from extraction.formats.documents import TextDocument, read_documents
from extraction.formats.files import InputFile, list_files, replacing
from extraction.formats.memories import Memory
from extraction.formats.reader import Skip, Unit
from extraction.formats.registry import Content, content_of, readers, writers
from extraction.formats.report import Report
from extraction.formats.request import Ambiguity, Choice, Question, Request
from extraction.formats.termbases import read_termbase
from extraction.formats.text import clean
from extraction.formats.writer import Writer

__all__ = [
    "CANDIDATE_MEDIA_TYPES",
    "Ambiguity",
    "Choice",
    "Concept",
    "Content",
    "InputFile",
    "Memory",
    "Question",
    "Report",
    "Request",
    "Skip",
    "Status",
    "Term",
    "TextDocument",
    "Unit",
    "Writer",
    "base_language",
    "clean",
    "content_of",
    "convert",
    "language_name",
    "line_aligned",
    "list_files",
    "normalise_code",
    "read_candidates",
    "read_documents",
    "read_termbase",
    "readers",
    "replacing",
    "save_candidates",
    "write_candidates",
    "writers",
]
