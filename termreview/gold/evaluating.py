"""Keeping evaluations up to date. A worker does the matching, and pages read what it stored."""

from collections.abc import Sequence

from django.db.models import QuerySet

from extraction.corpus import (
    Collection,
    ComparableCorpus,
    Corpus,
    Document,
    MonolingualCorpus,
    ParallelCorpus,
    Side,
)
from extraction.errors import InputError
from extraction.evaluation import Comparison, Matching, compare, storage
from extraction.evaluation.report import describe, report
from termreview import __version__
from termreview.gold.entries import gold_of
from termreview.gold.models import Evaluation, GoldSet
from termreview.gold.subjects import Subject, subjects_in
from termreview.jobs import services as jobs
from termreview.jobs.attempts import Attempt
from termreview.projects.models import Kind, Project
from termreview.runs.data import RunData
from termreview.runs.models import Run

RELEASE = f"{__version__} {storage.FORMAT} "
"""Begins every stamp. Another release may match terms or store them differently."""


def gold_sets_for(project: Project, language: str) -> QuerySet[GoldSet]:
    """The sets that can score a target language's lists: its own, and those of source terms alone."""
    sources = [project.source_language, ""]
    return project.gold_sets.filter(
        source_language__in=sources, target_language__in=[language, ""], size__gt=0
    )


def default_gold_set(project: Project, language: str) -> GoldSet | None:
    """The newest of those that say the most."""
    return max(
        gold_sets_for(project, language),
        key=lambda each: (each.paired, each.exhaustive, each.sample_id is None, each.pk),
        default=None,
    )


def evaluation_of(subject: Subject, gold_set: GoldSet, matching: Matching = Matching.TOLERANT) -> Evaluation:
    return evaluations_of([subject], gold_set, matching)[0]


def evaluations_of(subjects: Sequence[Subject], gold_set: GoldSet, matching: Matching) -> list[Evaluation]:
    """The evaluations as they stand. Those that are new, or whose inputs have changed, go to a worker."""
    stored = {(each.run_id, each.subject): each for each in gold_set.evaluations.filter(matching=matching)}
    evaluations = []
    for subject in subjects:
        wanted = f"{RELEASE}{gold_set.revision} {subject.version()}"
        if (evaluation := stored.get((subject.run.pk, subject.key))) is None:
            evaluation, _ = gold_set.evaluations.get_or_create(
                run=subject.run, subject=subject.key, matching=matching.value, defaults={"wanted": wanted}
            )
            jobs.start(evaluation)
            evaluation.refresh_from_db()
        else:
            evaluation.run = subject.run  # Already loaded, with its project.
            _renew(evaluation, wanted)
        evaluations.append(evaluation)
    return evaluations


def _renew(evaluation: Evaluation, wanted: str) -> None:
    """A job under way is left to finish, so that a stream of changes cannot starve it."""
    is_lost = evaluation.is_done and not has_figures(evaluation)
    if not evaluation.is_active and (evaluation.wanted != wanted or is_lost):
        jobs.restart(evaluation, wanted=wanted)
        evaluation.refresh_from_db()


def has_figures(evaluation: Evaluation) -> bool:
    """Whether there is something to show, even if a newer result is on its way."""
    return evaluation.stamp.startswith(RELEASE) and evaluation.path(evaluation.stored_attempt).exists()


def comparison_of(evaluation: Evaluation) -> Comparison | None:
    return storage.load(evaluation.path(evaluation.stored_attempt)) if has_figures(evaluation) else None


def evaluate(attempt: Attempt[Evaluation]) -> None:
    evaluation = attempt.job
    run, gold_set = evaluation.run, evaluation.gold_set
    if not (subject := subjects_in(run.project, run.target_language).get(evaluation.subject)):
        raise InputError("The list has been deleted.")
    gold = gold_of(gold_set)
    comparison = compare(
        subject.candidates(),
        gold,
        matching=Matching(evaluation.matching),
        corpus=corpus_of(run),
        helped=subject.helped(),
        ranked=not subject.is_glossary,
        progress=attempt.progress,
    )
    named = {"name": gold_set.name, "origin": gold_set.origin, "revision": gold_set.revision}
    provenance = subject.provenance() | {"gold": named | describe(gold), "version": __version__}
    attempt.progress("Saving the figures", 0.95)
    storage.save(comparison, evaluation.path(evaluation.attempt))
    # The last result stays, for a page that is reading it just now.
    kept = {evaluation.path(evaluation.attempt), evaluation.path(evaluation.stored_attempt)}
    for path in set(evaluation.folder.iterdir()) - kept:
        path.unlink(missing_ok=True)
    attempt.finish(
        stamp=evaluation.wanted,
        stored_attempt=evaluation.attempt,
        provenance=provenance,
        summary=report(comparison, None, **provenance),
    )


def corpus_of(run: Run) -> Corpus:
    data = RunData(run)
    sides = (run.project.source_language, data.source), (run.target_language, data.target)
    if run.kind == Kind.PARALLEL:
        return ParallelCorpus(*(Side(*side) for side in sides))
    if run.kind == Kind.COMPARABLE:
        return ComparableCorpus(*(Collection.of(code, [Document("", text)]) for code, text in sides))
    return MonolingualCorpus(Side(*sides[0]))
