"""The lists that can be scored: runs, other tools' lists and the validated glossary."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd
from django.db.models import Count, Max, Sum

from extraction.evaluation import Entry
from termreview.glossary.selectors import glossary_pairs
from termreview.gold.models import ImportedList
from termreview.projects.models import Project
from termreview.runs.data import RunData
from termreview.runs.models import Run

COLUMNS = ["source", "target", "shortlisted"]


@dataclass(frozen=True)
class Subject:
    key: str
    label: str
    run: Run
    """The run whose texts the list is looked up in."""

    is_glossary = False

    def candidates(self) -> pd.DataFrame | Sequence[Entry]:
        raise NotImplementedError

    def helped(self) -> Sequence[Entry]:
        """The pairs that were known to whatever made the list."""
        return ()

    def version(self) -> str:
        """Changes whenever the list does."""
        return ""

    def provenance(self) -> dict[str, object]:
        return {
            "list": self.label,
            "texts": f"{self.run.segment_count} segments, as read by run {self.run.pk}",
        }


@dataclass(frozen=True)
class RunSubject(Subject):
    def candidates(self) -> pd.DataFrame:
        return RunData(self.run).table(COLUMNS)

    def helped(self) -> Sequence[Entry]:
        return RunData(self.run).known_pairs()

    def provenance(self) -> dict[str, object]:
        run = self.run
        made = {"method": run.method, "settings": run.settings, "evidence": run.evidence}
        return super().provenance() | made | {"extracted_by_version": run.version}


@dataclass(frozen=True)
class ImportedSubject(Subject):
    imported: ImportedList

    def candidates(self) -> pd.DataFrame:
        return pd.DataFrame(self.imported.entries, columns=COLUMNS)


@dataclass(frozen=True)
class GlossarySubject(Subject):
    is_glossary = True

    def candidates(self) -> Sequence[Entry]:
        return glossary_pairs(self.run.project, self.run.target_language)

    def version(self) -> str:
        state = self.run.project.concepts.aggregate(count=Count("id"), last=Max("id"), edits=Sum("version"))
        return "{count}/{last}/{edits}".format_map(state)


def imported_key(imported: ImportedList) -> str:
    return f"list-{imported.pk}"


def subject_of_run(run: Run) -> RunSubject:
    return RunSubject(f"run-{run.pk}", str(run), run)


def subjects_in(project: Project, language: str) -> dict[str, Subject]:
    """By key, with the run under review first. Empty until a run has finished."""
    runs = project.runs.finished().filter(target_language=language).order_by("-is_current", "-id")
    subjects: list[Subject] = [subject_of_run(run) for run in runs]
    if subjects:
        latest = subjects[0].run
        lists = project.imported_lists.filter(target_language=language)
        subjects += [ImportedSubject(imported_key(each), each.name, latest, each) for each in lists]
        subjects.append(GlossarySubject("glossary", "Validated glossary", latest))
    return {subject.key: subject for subject in subjects}
