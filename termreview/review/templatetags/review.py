from django import template

from termreview.projects.models import Project
from termreview.review import figures
from termreview.review.concordance import find_in
from termreview.review.models import Outcome
from termreview.review.selectors import disputes, runs_under_review
from termreview.runs.data import Passage

register = template.Library()
register.simple_tag(runs_under_review)

ENDING = "(?-i:[a-zß-ӿ]*)"
"""The rest of a word in the Latin, Greek or Cyrillic script."""

TONES = {
    Outcome.PREFERRED: "success",
    Outcome.ADMITTED: "success",
    Outcome.FORBIDDEN: "error",
    Outcome.DISPUTED: "warning",
}


@register.inclusion_tag("review/_outcome.html")
def outcome_badge(outcome: str) -> dict[str, str]:
    return {"label": Outcome(outcome).label, "tone": TONES.get(Outcome(outcome), "")}


@register.simple_tag
def progress_by_language(project: Project) -> list[figures.Progress]:
    return [figures.progress(run) for run in runs_under_review(project)]


@register.simple_tag
def dispute_count(project: Project) -> int:
    return disputes(project).count()


@register.filter
def marking(sentence: str, term: str) -> Passage:
    """A stored context with its term marked, unless the sentence has it in quite another form."""
    return find_in(sentence, term, ending=ENDING)


@register.filter
def excerpt(passage: Passage, reach: int = 100) -> Passage:
    """Cut a long sentence down to the words around its term."""
    before, after = passage.before, passage.after
    if len(before) > reach:
        before = "…\N{NO-BREAK SPACE}" + before[-reach:].split(" ", 1)[-1]
    if len(after) > reach:
        after = after[:reach].rsplit(" ", 1)[0] + "\N{NO-BREAK SPACE}…"
    return Passage(before + passage.term + after, passage.position, len(before), len(before + passage.term))
