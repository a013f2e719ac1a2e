"""Downloads: the glossary in each writer's format, and the candidates that are still unreviewed."""

from typing import IO

from django.utils.text import slugify

from extraction import formats
from extraction.errors import InputError
from termreview.glossary.models import Export
from termreview.glossary.selectors import exported_concepts, shown_concepts
from termreview.jobs import services
from termreview.jobs.attempts import Attempt
from termreview.jobs.models import ACTIVE
from termreview.review.catalogue import catalogue
from termreview.runs.models import Run

GLOSSARY, CANDIDATES = "glossary", "candidates"
MOST_ROWS_AT_ONCE = 1_000


def file_name(export: Export) -> str:
    extension = formats.writers()[export.format].extension if export.content == GLOSSARY else export.format
    parts = [slugify(export.project.name, allow_unicode=True), export.content, *languages(export)]
    return f"{'-'.join(filter(None, parts))}.{extension.lstrip('.')}"


def media_type(export: Export) -> str:
    if export.content == GLOSSARY:
        return formats.writers()[export.format].media_type
    return formats.CANDIDATE_MEDIA_TYPES[export.format]


def languages(export: Export) -> list[str]:
    project = export.project
    return [project.source_language, export.language] if export.language else project.languages


def is_small(export: Export) -> bool:
    rows = (
        shown_concepts(export.project).count() if export.content == GLOSSARY else _run(export).candidate_count
    )
    return rows <= MOST_ROWS_AT_ONCE


def write(export: Export, stream: IO[bytes]) -> list[str]:
    """Returns notes on what the format could not hold."""
    if export.content == GLOSSARY:
        concepts = exported_concepts(export.project, languages(export))
        return formats.writers()[export.format].write(concepts, languages(export), stream)
    candidates = catalogue(_run(export))
    table = candidates.data.table(["source", "target", "score", "frequency", "shortlisted"])
    formats.write_candidates(table.drop(candidates.outcomes().index), stream, export.format)
    return []


def _run(export: Export) -> Run:
    run = export.project.runs.current().filter(target_language=export.language).first()
    if run is None:
        raise InputError("No terms have been extracted for that language yet.")
    return run


def start_export(export: Export) -> Export:
    """Queue a download, unless the same one is under way. It replaces its user's last of the kind."""
    same = Export.objects.filter(
        **{name: getattr(export, name) for name in ("project", "user", "content", "format", "language")}
    )
    if under_way := same.filter(state__in=ACTIVE).first():
        return under_way
    for old in same:
        old.erase()
    export.save()
    services.start(export)
    return export


def prepare(attempt: Attempt[Export]) -> None:
    export = attempt.job
    attempt.progress("Writing the file", 0.1)
    export.folder.mkdir(parents=True, exist_ok=True)
    with formats.replacing(export.file) as stream:
        notes = write(export, stream)
    attempt.finish(notes=notes)
