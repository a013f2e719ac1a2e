from termreview.glossary.selectors import glossary_pairs
from termreview.projects.models import Project


def known_pairs(project: Project, target_language: str) -> list[tuple[str, str]]:
    return glossary_pairs(project, target_language)


from termreview.glossary.review_hooks import keys_outdated, verdicts_changed  # noqa
