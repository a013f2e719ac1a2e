"""Taking back an import that did not finish.

One transaction would lock reviewers out for as long as a large termbase takes. So each batch is stored
with a note of what it changed, and the notes are kept until the import is done.
"""

from collections.abc import Iterable, Iterator, Sequence

from django.db import transaction

from termreview.glossary.entries import Entry, load, save
from termreview.glossary.following import follow
from termreview.glossary.models import Concept, ImportedBatch, Term, TermbaseImport
from termreview.jobs.batches import giving_way
from termreview.review.decisions import undo
from termreview.review.models import IN_GLOSSARY, Verdict
from termreview.review.verdicts import Change, take_turn

CONCEPT_DETAILS = ("termbase_id", "definition", "note", "subject")
TERM_DETAILS = ("status", "part_of_speech", "type", "context", "note")


class Snapshot:
    """Stored entries before a batch. An import only adds terms and fills in blanks."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.term_ids = {term.pk for entry in entries for term in entry.terms}
        self.blanks = [(row, name) for row, name in _details(entries) if not getattr(row, name)]

    def changes(self, saved: Sequence[Entry]) -> dict[str, object]:
        return {
            "concepts": [entry.concept.pk for entry in saved],
            "added_terms": [t.pk for entry in saved for t in entry.terms if t.pk not in self.term_ids],
            "filled": {_cell(row, name): text for row, name in self.blanks if (text := getattr(row, name))},
        }


def take_back(job: TermbaseImport) -> None:
    """Reverse this attempt's batches and those of earlier ones, newest first."""
    batches = job.batches.filter(attempt__lte=job.attempt).order_by("id")
    while batches.exists():
        with giving_way(), transaction.atomic():
            take_turn(job.project)
            if batch := batches.last():
                _reverse(job, batch)


def _reverse(job: TermbaseImport, batch: ImportedBatch) -> None:
    concepts = Concept.objects.filter(pk__in=batch.concepts)
    sources = Term.objects.filter(concept__in=concepts, language=job.project.source_language)
    keys, headed = (set(sources.values_list(name, flat=True)) for name in ("key", "concept"))
    Term.objects.filter(pk__in=batch.added_terms).delete()
    concepts.filter(pk__in=headed).exclude(pk__in=sources.values("concept")).delete()
    concepts.filter(terms=None).delete()
    entries = load(concepts)
    for row, name in _details(entries):
        if getattr(row, name) == batch.filled.get(_cell(row, name)):
            setattr(row, name, "")
    save(job.project, entries)
    if batch.action:
        undo(project=job.project, user=job.user, token=batch.action.token)
    # What people accepted in the meantime may have rested on the imported terms.
    accepted = Verdict.objects.filter(project=job.project, source_key__in=keys, outcome__in=IN_GLOSSARY)
    since = accepted.filter(decision__action__created_at__gte=job.created_at).select_related("decision")
    follow(job.project, [Change(verdict.pair, verdict) for verdict in since])
    batch.delete()


def _details(entries: Iterable[Entry]) -> Iterator[tuple[Concept | Term, str]]:
    for entry in entries:
        yield from ((entry.concept, name) for name in CONCEPT_DETAILS)
        yield from ((term, name) for term in entry.terms for name in TERM_DETAILS)


def _cell(row: Concept | Term, name: str) -> str:
    return f"{row._meta.model_name}.{row.pk}.{name}"
