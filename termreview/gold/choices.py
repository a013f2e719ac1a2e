"""What a page's address asks for. Anything that it leaves out or gets wrong falls back on a default."""

from dataclasses import dataclass
from typing import Self
from urllib.parse import urlencode

from django.http import QueryDict

from extraction.evaluation import Matching
from termreview.gold.evaluating import default_gold_set, gold_sets_for
from termreview.gold.models import GoldSet
from termreview.gold.subjects import Subject, subjects_in
from termreview.projects.models import Project


def number_in(query: QueryDict, name: str) -> int | None:
    text = query.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 10 else None


def matching_in(query: QueryDict) -> Matching:
    return next((each for each in Matching if each == query.get("matching")), Matching.TOLERANT)


def language_in(query: QueryDict, project: Project) -> str:
    """By default, that of the newest gold set."""
    with_gold = project.gold_sets.filter(size__gt=0).order_by("-pk").values_list("target_language", flat=True)
    wishes = [query.get("language"), *with_gold]
    return next((code for code in wishes if code and code in project.run_languages), project.run_languages[0])


@dataclass(frozen=True)
class Choices:
    language: str
    subjects: list[Subject]
    subject: Subject | None
    gold_sets: list[GoldSet]
    gold_set: GoldSet | None
    matching: Matching
    cutoff: int | None

    @classmethod
    def of(cls, query: QueryDict, project: Project) -> Self:
        language = language_in(query, project)
        subjects = subjects_in(project, language)
        subject = subjects.get(query.get("list", "")) or next(iter(subjects.values()), None)
        gold_sets = {each.pk: each for each in gold_sets_for(project, language)}
        return cls(
            language=language,
            subjects=list(subjects.values()),
            subject=subject,
            gold_sets=list(gold_sets.values()),
            gold_set=gold_sets.get(number_in(query, "gold") or 0) or default_gold_set(project, language),
            matching=matching_in(query),
            cutoff=None if subject and subject.is_glossary else number_in(query, "cutoff") or None,
        )

    @property
    def query(self) -> str:
        """The choices of language, gold and matching, which hold from page to page."""
        gold = self.gold_set.pk if self.gold_set else ""
        return urlencode({"language": self.language, "gold": gold, "matching": self.matching.value})
