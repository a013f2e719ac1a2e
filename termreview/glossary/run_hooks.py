"""How runs and the review reach the glossary, which they may not import."""

from collections.abc import Sequence

from extraction.languages import term_key
from termreview.glossary.following import follow
from termreview.glossary.models import Term
from termreview.glossary.selectors import glossary_pairs
from termreview.projects.models import Project
from termreview.review.verdicts import Change


def known_pairs(project: Project, target_language: str) -> list[tuple[str, str]]:
    return glossary_pairs(project, target_language)


def verdicts_changed(project: Project, changes: Sequence[Change]) -> None:
    follow(project, changes)


def keys_outdated(project: Project) -> None:
    terms = Term.objects.filter(concept__project=project)
    for pk, text, language, key in terms.values_list("pk", "text", "language", "key"):
        if (fresh := term_key(text, language)) != key:
            Term.objects.filter(pk=pk).update(key=fresh)
