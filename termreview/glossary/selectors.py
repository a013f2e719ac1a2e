"""Reading the glossary."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import QuerySet

from extraction import formats
from termreview.glossary.entries import searchable
from termreview.glossary.models import Concept, Term
from termreview.projects.models import Project


def shown_concepts(project: Project, search: str = "") -> QuerySet[Concept]:
    concepts = project.concepts.filter(heading__gt="").order_by("heading", "id")
    return concepts.filter(search_text__contains=searchable(search)) if search else concepts


def exported_concepts(project: Project, languages: Sequence[str]) -> list[formats.Concept]:
    """The entries that have a term in any of these languages, with those terms alone."""
    statuses = {status.value: status for status in formats.Status}
    shown = Term.objects.filter(concept__project=project, withheld=False, language__in=languages).order_by(
        "id"
    )
    fields = ("concept", "language", "text", "status", "part_of_speech", "type", "context", "note")
    terms = defaultdict(list)
    for concept, language, text, status, *details in shown.values_list(*fields):
        terms[concept].append(formats.Term(language, text, statuses[status], *details))
    rows = shown_concepts(project).values_list("id", "code", "definition", "note", "subject")
    return [formats.Concept(code, tuple(terms[pk]), *details) for pk, code, *details in rows if pk in terms]


def glossary_pairs(project: Project, language: str) -> list[tuple[str, str]]:
    """The usable pairs. For one language alone, `language` and the targets are empty."""
    source = project.source_language
    concepts = exported_concepts(project, [source, language])
    if not language:
        return [(term.text, "") for concept in concepts for term in concept.usable_terms(source)]
    return [pair for concept in concepts for pair in concept.pairs(source, language)]
