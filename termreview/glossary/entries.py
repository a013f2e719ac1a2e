"""A concept with its terms, loaded and saved in bulk."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Model, Q

from extraction.languages.base import unaccented
from termreview.glossary.models import Concept, Term
from termreview.projects.lines import fold
from termreview.projects.models import Project

STATUS_ORDER = [
    Term.Status.PREFERRED,
    "",
    Term.Status.ADMITTED,
    Term.Status.FORBIDDEN,
    Term.Status.SUPERSEDED,
]


@dataclass(eq=False)
class Entry:
    concept: Concept
    terms: list[Term] = field(default_factory=list)
    """Withheld ones too."""

    @property
    def shown(self) -> list[Term]:
        return [term for term in self.terms if not term.withheld]

    def terms_in(self, language: str) -> list[Term]:
        """The terms that are shown, best first."""
        terms = [term for term in self.shown if term.language == language]
        return sorted(terms, key=lambda term: STATUS_ORDER.index(term.status))

    def find(self, language: str, key: str) -> list[Term]:
        return [term for term in self.terms if (term.language, term.key) == (language, key)]


def searchable(text: str) -> str:
    return unaccented(fold(text))


def load(concepts: Iterable[Concept]) -> list[Entry]:
    entries = {concept.pk: Entry(concept) for concept in concepts}
    for term in Term.objects.filter(concept__in=list(entries)).order_by("id"):
        entries[term.concept_id].terms.append(term)
    return list(entries.values())


def load_by_keys(project: Project, keys: Collection[str]) -> list[Entry]:
    """The entries that have a term, or an acronym's long form, under one of these keys. Oldest first."""
    holders = Term.objects.filter(Q(key__in=keys) | Q(long_form_key__in=keys)).values_list(
        "concept", flat=True
    )
    # Filtering by project in SQL would tempt the planner to walk all of its concepts.
    concepts = Concept.objects.filter(pk__in=holders).order_by("id")
    return load(concept for concept in concepts if concept.project_id == project.pk)


def save(project: Project, entries: Sequence[Entry]) -> None:
    superfluous = []
    for entry in entries:
        shown = {(term.language, term.key) for term in entry.shown}
        stale = [term for term in entry.terms if term.withheld and (term.language, term.key) in shown]
        superfluous += [term.pk for term in stale]
        entry.terms = [term for term in entry.terms if term not in stale]
        _derive(project, entry)
    _upsert(Concept, [entry.concept for entry in entries])
    for entry in entries:
        for term in entry.terms:
            term.concept = entry.concept
    _upsert(Term, [term for entry in entries for term in entry.terms])
    if superfluous:
        Term.objects.filter(pk__in=superfluous).delete()


def _derive(project: Project, entry: Entry) -> None:
    concept = entry.concept
    texts = [term.text for term in entry.terms_in(project.source_language) + entry.shown]
    concept.version += 1
    concept.heading = (searchable(texts[0]) or texts[0])[:100] if texts else ""
    concept.search_text = searchable("\n".join([*dict.fromkeys(texts), concept.definition, concept.note]))


def _upsert(model: type[Model], rows: Sequence[Any]) -> None:
    fields = [each.name for each in model._meta.fields if not each.primary_key]
    model._default_manager.bulk_create(
        rows, update_conflicts=True, update_fields=fields, unique_fields=["id"]
    )
