from django import template

from termreview.glossary.selectors import shown_concepts
from termreview.projects.models import Project

register = template.Library()


@register.simple_tag
def entry_count(project: Project) -> int:
    return shown_concepts(project).count()
