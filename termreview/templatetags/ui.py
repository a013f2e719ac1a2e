"""The tags and filters that every template has."""

from urllib.parse import urlsplit

from django import template
from django.urls import reverse

from extraction import formats

register = template.Library()

TABS = {
    "Overview": "runs:overview",
    "Texts": "projects:uploads",
    "Extraction": "runs:list",
    "Review": "review:focus",
    "Candidates": "review:table",
    "Concordance": "review:concordance",
    "Glossary": "glossary:list",
    "Consistency": "glossary:consistency",
    "Evaluation": "gold:evaluation",
    "Team": "projects:team",
    "Settings": "runs:settings",
}


@register.filter
def language_name(code: str) -> str:
    return formats.language_name(code) if code else ""


@register.filter
def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.0%}"


@register.filter
def is_local(link: str) -> bool:
    return urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1")


@register.inclusion_tag("projects/_navigation.html", takes_context=True)
def project_navigation(context: template.RequestContext) -> dict[str, object]:
    """The project's tabs. The open one is that whose address is the longest start of the page's."""
    links = {label: reverse(name, args=[context["project"].pk]) for label, name in TABS.items()}
    if not context.get("can_manage"):
        del links["Settings"]
    if not context.get("can_review"):
        del links["Review"]
    here = max((url for url in links.values() if context.request.path.startswith(url)), key=len, default="")
    return {"links": links.items(), "here": here}
