"""Keeping evaluations up to date. A worker does the matching, and pages read what it stored."""

from django.db.models import Q, QuerySet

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


def gold_sets_for(project: Project, language: str) -> QuerySet[GoldSet]:
    """The sets that can score a target language's lists: its own, and those of source terms alone."""
    return project.gold_sets.filter(Q(target_language=language) | Q(target_language=""), size__gt=0)


def default_gold_set(project: Project, language: str) -> GoldSet | None:
    """The newest of those that say the most."""
    return max(
        gold_sets_for(project, language),
        key=lambda each: (each.paired, each.exhaustive, each.sample_id is None, each.pk),
        default=None,
    )


def evaluation_of(subject: Subject, gold_set: GoldSet, matching: Matching = Matching.TOLERANT) -> Evaluation:
    """The evaluation as it stands, sent to a worker if it is new or its inputs have changed."""
    wanted = f"{__version__} {storage.FORMAT} {gold_set.revision} {subject.version()}"
    evaluation, is_new = gold_set.evaluations.get_or_create(
        run=subject.run, subject=subject.key, matching=matching.value, defaults={"wanted": wanted}
    )
    evaluation.run = subject.run
    is_lost = evaluation.is_done and not has_figures(evaluation)
    if is_new:
        jobs.start(evaluation)
    elif not evaluation.is_active and (evaluation.wanted != wanted or is_lost):
        jobs.restart(evaluation, wanted=wanted)
    else:
        return evaluation
    evaluation.refresh_from_db()
    return evaluation


def has_figures(evaluation: Evaluation) -> bool:
    """Whether there is something to show, even if a newer result is on its way."""
    is_readable = evaluation.stamp.startswith(f"{__version__} {storage.FORMAT} ")
    return is_readable and evaluation.path(evaluation.stored_attempt).exists()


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
        summary=report(comparison, **provenance),
    )


def corpus_of(run: Run) -> Corpus:
    data = RunData(run)
    sides = (run.project.source_language, data.source), (run.target_language, data.target)
    if run.kind == Kind.PARALLEL:
        return ParallelCorpus(*(Side(*side) for side in sides))
    if run.kind == Kind.COMPARABLE:
        return ComparableCorpus(*(Collection.of(code, [Document("", text)]) for code, text in sides))
    return MonolingualCorpus(Side(*sides[0]))
