"""Importing a termbase. It is imported whole or not at all, and a repeat adds nothing."""

from collections import defaultdict
from collections.abc import Sequence

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from extraction import formats
from extraction.errors import InputError
from extraction.languages import term_key
from termreview.glossary.declaring import declare, pairs_of
from termreview.glossary.entries import Entry, load_by_keys, save
from termreview.glossary.journal import CONCEPT_DETAILS, TERM_DETAILS, Snapshot
from termreview.glossary.models import Concept, Term, TermbaseImport
from termreview.jobs import services
from termreview.jobs.attempts import Attempt
from termreview.jobs.batches import giving_way
from termreview.jobs.models import State
from termreview.projects.models import Project
from termreview.review.models import LONGEST_TERM, Action
from termreview.review.verdicts import take_turn

BATCH_ENTRIES = 100


def start_import(*, project: Project, user: User, upload: "UploadedFile[bytes]") -> TermbaseImport:
    # Until the file is in place, the job must not look ready to a worker.
    job = TermbaseImport.objects.create(
        project=project, user=user, name=upload.name or "", state=State.FAILED
    )
    job.file.parent.mkdir(parents=True, exist_ok=True)
    with job.file.open("wb") as file:
        file.writelines(upload.chunks())
    services.restart(job)
    return job


def import_termbase(attempt: Attempt[TermbaseImport]) -> None:
    job, project = attempt.job, attempt.job.project
    attempt.progress("Reading the file", 0)
    request = formats.Request(
        project.source_language, project.target_languages, job.answers, interactive=True
    )
    try:
        concepts = formats.read_termbase([formats.InputFile.at(job.file, job.name)], request)
    except formats.Ambiguity as ambiguity:
        return attempt.finish(State.ASKING, questions=ambiguity.as_json())
    _refuse_sentences(job.name, concepts)
    new = 0
    for start in range(0, len(concepts), BATCH_ENTRIES):
        attempt.progress("Adding the entries", start / len(concepts))
        batch = [as_entry(project, concept) for concept in concepts[start : start + BATCH_ENTRIES]]
        with giving_way(), attempt.writing():
            new += add_entries(job, batch)
    with attempt.writing():
        job.batches.all().delete()
        return attempt.finish(entries=len(concepts), new_entries=new)


def _refuse_sentences(name: str, concepts: Sequence[formats.Concept]) -> None:
    for text in (term.text for concept in concepts for term in concept.terms):
        if len(text) > LONGEST_TERM:
            raise InputError(f"{name} has a term of more than {LONGEST_TERM} characters: “{text[:60]}…”.")


def as_entry(project: Project, concept: formats.Concept) -> Entry:
    terms = [
        Term(
            language=term.language,
            text=term.text,
            key=term_key(term.text, term.language),
            **{name: str(getattr(term, name)) for name in TERM_DETAILS},
        )
        for term in concept.terms
    ]
    details = {"definition": concept.definition, "note": concept.note, "subject": concept.subject}
    return Entry(Concept(project=project, termbase_id=concept.id[:LONGEST_TERM], **details), terms)


@transaction.atomic
def add_entries(job: TermbaseImport, arrivals: Sequence[Entry]) -> int:
    """Each arrival completes the entry that it matches, or becomes a new one. Returns how many were new."""
    project = job.project
    take_turn(project)
    stored = load_by_keys(project, {key for arrival in arrivals for _, key in _anchors(project, arrival)})
    before = Snapshot(stored)
    homes = _find_homes(project, arrivals, stored)
    new = sum(not home.concept.pk for home in homes)
    held = pairs_of(project, arrivals)
    save(project, homes)
    action = declare(project, job.user, held=held, dropped={}, place=Action.Place.TERMBASE)
    job.batches.create(attempt=job.attempt, action=action, **before.changes(homes))
    return new


def _find_homes(project: Project, arrivals: Sequence[Entry], stored: Sequence[Entry]) -> list[Entry]:
    known = defaultdict(list)
    for entry in stored:
        for term in entry.terms:
            known[term.language, term.key].append(entry)
    ids = [arrival.concept.termbase_id for arrival in arrivals]
    taken = {"", *project.concepts.filter(code__in=ids).values_list("code", flat=True)}
    homes = []
    for arrival in arrivals:
        neighbours = [entry for anchor in _anchors(project, arrival) for entry in known[anchor]]
        if home := _match(arrival.concept.termbase_id, neighbours):
            _complete(home, arrival)
        elif arrival.concept.termbase_id not in taken:
            arrival.concept.code = arrival.concept.termbase_id
            taken.add(arrival.concept.code)
        homes.append(home or arrival)
        for term in arrival.terms:
            known[term.language, term.key].append(homes[-1])
    return list(dict.fromkeys(homes))


def _anchors(project: Project, entry: Entry) -> list[tuple[str, str]]:
    return [(term.language, term.key) for term in entry.terms_in(project.source_language) or entry.terms]


def _match(termbase_id: str, neighbours: Sequence[Entry]) -> Entry | None:
    """Entries that share a source term are one, unless the termbase gives them different ids."""
    same = [
        entry
        for entry in neighbours
        if termbase_id and termbase_id in (entry.concept.code, entry.concept.termbase_id)
    ]
    free = [entry for entry in neighbours if not (termbase_id and entry.concept.termbase_id)]
    return next(iter(same + free), None)


def _complete(entry: Entry, arrival: Entry) -> None:
    """Add what the entry lacks. Nothing that it has is replaced."""
    for name in CONCEPT_DETAILS:
        setattr(entry.concept, name, getattr(entry.concept, name) or getattr(arrival.concept, name))
    for term in arrival.terms:
        twin = next((each for each in entry.terms_in(term.language) if each.text == term.text), None)
        if twin is None:
            entry.terms.append(term)
        for name in TERM_DETAILS if twin else ():
            setattr(twin, name, getattr(twin, name) or getattr(term, name))
