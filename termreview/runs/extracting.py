"""The job that extracts a run's candidates."""

from extraction.api import extract_corpus
from extraction.errors import InputError
from extraction.progress import within
from termreview.jobs.attempts import Attempt
from termreview.projects.texts import materials
from termreview.runs import hooks
from termreview.runs.models import Run
from termreview.runs.storing import store_result


def extract(attempt: Attempt[Run]) -> None:
    run = attempt.job
    attempt.progress("Reading the text", 0)
    wanted = (run.kind, run.target_language)
    material = next(
        (each for each in materials(run.project) if (each.kind, each.target_language) == wanted), None
    )
    if material is None:
        raise InputError("The project no longer has text for this language.")
    corpus = material.corpus()
    attempt.update(material_stamp=material.stamp)
    known_pairs = hooks.known_pairs(run.project, run.target_language)
    extraction = extract_corpus(
        corpus,
        method=run.method,
        settings=run.settings,
        known_pairs=known_pairs,
        progress=within(attempt.progress, 0.02, 0.92),
    )
    if extraction.candidates.empty:
        raise InputError(
            "No terms were found. The text may be too short: upload more, or try another method."
        )
    store_result(
        attempt, corpus, extraction, known_pairs=known_pairs, progress=within(attempt.progress, 0.92, 1)
    )
