"""Making, storing and reading the consistency report."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import pandas as pd
from django.contrib.auth.models import User

from extraction import formats
from extraction.corpus import ParallelCorpus, Side
from extraction.languages import term_key
from extraction.languages.finder import find_terms
from extraction.progress import within
from termreview.glossary.consistency import Finding, Standing, Usage, Watched, examine
from termreview.glossary.models import Report
from termreview.glossary.selectors import exported_concepts
from termreview.jobs import services
from termreview.jobs.attempts import Attempt
from termreview.jobs.models import ACTIVE
from termreview.projects.lines import Lines
from termreview.projects.models import Kind
from termreview.review.catalogue import catalogue
from termreview.review.models import Outcome
from termreview.runs.data import RunData
from termreview.runs.models import Run

LAYOUT = "v1"
KINDS = {
    "several": "Translated in several ways",
    "contradicted": "Contradicts the glossary",
    "unused": "Never used",
}
COLUMNS = [
    "finding",
    "term",
    "glossary",
    "translation",
    "standing",
    "segments",
    "source segment",
    "target segment",
]
MOST_UNREVIEWED_TERMS = 5_000
MOST_ALTERNATIVES = 5
SEGMENTS_ON_PAGE = 5


def start_report(*, run: Run, user: User) -> None:
    reports = Report.objects.filter(project=run.project, run__target_language=run.target_language)
    if reports.filter(run=run, state__in=ACTIVE).exists():
        return
    for old in reports:
        old.erase()
    services.start(Report.objects.create(project=run.project, user=user, run=run))


def stored_findings(report: Report, kind: str) -> Lines:
    """Each line is a `Finding` as JSON."""
    return Lines(report.folder / LAYOUT / kind)


def download_of(report: Report) -> Path:
    return report.folder / LAYOUT / "report.csv"


def make_report(attempt: Attempt[Report]) -> None:
    report, data = attempt.job, RunData(attempt.job.run)
    findings = _findings(attempt, data)
    attempt.progress("Writing the report", 0.9)
    for kind, found in findings.items():
        Lines.write(stored_findings(report, kind).path, map(_for_page, found))
    rows = [
        row for kind, found in findings.items() for finding in found for row in _rows(kind, finding, data)
    ]
    with formats.replacing(download_of(report)) as stream:
        formats.write_candidates(pd.DataFrame(rows, columns=COLUMNS), stream, "csv")


def _findings(attempt: Attempt[Report], data: RunData) -> dict[str, list[Finding]]:
    run = attempt.job.run
    source, target = run.project.source_language, run.target_language
    attempt.progress("Finding the terms", 0.05)
    concepts = exported_concepts(run.project, [source, target])
    watched = _watched(run, concepts)
    hits = find_terms([each.source for each in watched.values()], data.source, source)
    keys = list(watched)
    unused = list(_unused(run, concepts, {keys[term] for term in hits["term"].unique()}))
    if run.kind != Kind.PARALLEL:
        return {"several": [], "contradicted": [], "unused": unused}
    corpus = ParallelCorpus(Side(source, data.source), Side(target, data.target))
    found = list(examine(list(watched.values()), hits, corpus, within(attempt.progress, 0.45, 0.9)))
    several = [replace(each, usages=ways) for each in found if len(ways := each.ways(target)) > 1]
    return {
        "several": sorted(several, key=lambda each: -sum(usage.count for usage in each.usages[1:])),
        "contradicted": sorted((each for each in found if each.breaches), key=lambda each: -each.breaches),
        "unused": unused,
    }


def _watched(run: Run, concepts: Sequence[formats.Concept]) -> dict[str, Watched]:
    """The glossary's and the shortlist's terms by key, with their listed and extracted translations."""
    source, target = run.project.source_language, run.target_language
    watched: dict[str, Watched] = {}
    listed = defaultdict(set)
    for concept in concepts:
        for term in concept.terms_in(source):
            key = term_key(term.text, source)
            translations = watched.setdefault(key, Watched(term.text, {})).translations
            for each in concept.terms_in(target):
                listed[key].add(term_key(each.text, target))
                # A homonym's entry may approve what this one forbids.
                if translations.get(each.text) != Standing.APPROVED:
                    translations[each.text] = Standing.FORBIDDEN if each.forbidden else Standing.APPROVED
    for pair in _plausible_pairs(run, set(watched)).itertuples():
        translations = watched.setdefault(pair.source_key, Watched(pair.source, {})).translations
        if pair.target_key not in listed[pair.source_key]:
            translations.setdefault(pair.target, Standing.UNLISTED)
    return watched


def _plausible_pairs(run: Run, source_keys: set[str]) -> pd.DataFrame:
    candidates = catalogue(run)
    outcomes = candidates.outcomes()
    table = candidates.data.table().drop(outcomes.index[outcomes.isin([Outcome.WRONG, Outcome.NOT_A_TERM])])
    shortlist = table["source_key"][table["shortlisted"]].unique()[:MOST_UNREVIEWED_TERMS]
    return (
        table[table["source_key"].isin(source_keys | set(shortlist))]
        .groupby("source_key")
        .head(MOST_ALTERNATIVES)
    )


def _unused(run: Run, concepts: Sequence[formats.Concept], seen: set[str]) -> Iterator[Finding]:
    source = run.project.source_language
    for concept in concepts:
        terms = [term.text for term in concept.usable_terms(source)]
        if terms and not any(term_key(text, source) in seen for text in terms):
            yield Finding(
                ", ".join(terms), [], [term.text for term in concept.usable_terms(run.target_language)]
            )


def _for_page(finding: Finding) -> str:
    usages = [replace(usage, segments=usage.segments[:SEGMENTS_ON_PAGE]) for usage in finding.usages]
    return json.dumps(asdict(replace(finding, usages=usages)))


def read_finding(line: str) -> Finding:
    stored = json.loads(line)
    return Finding(stored["source"], [Usage(**usage) for usage in stored["usages"]], stored["expected"])


def _rows(kind: str, finding: Finding, data: RunData) -> Iterator[list[object]]:
    head: list[object] = [KINDS[kind], finding.source, ", ".join(finding.expected)]
    if not finding.usages:
        yield [*head, "", "", 0, "", ""]
    for usage in finding.usages:
        if kind != "contradicted" or usage.standing != Standing.APPROVED:
            for position, *_ in usage.segments:
                yield [
                    *head,
                    usage.translation,
                    usage.standing,
                    usage.count,
                    data.source[position],
                    data.target[position],
                ]
