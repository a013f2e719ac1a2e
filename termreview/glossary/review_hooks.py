from collections.abc import Sequence

from extraction.languages import term_key
from termreview.glossary.following import follow
from termreview.glossary.models import Term
from termreview.projects.models import Project
from termreview.review.verdicts import Change


def verdicts_changed(project: Project, changes: Sequence[Change]) -> None:
    follow(project, changes)


def keys_outdated(project: Project) -> None:
    for pk, text, language, key in Term.objects.filter(concept__project=project).values_list(
        "pk", "text", "language", "key"
    ):
        if (fresh := term_key(text, language)) != key:
            Term.objects.filter(pk=pk).update(key=fresh)
