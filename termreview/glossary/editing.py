"""Editing, merging and splitting entries."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import transaction

from extraction.errors import InputError
from extraction.languages import term_key
from termreview.glossary.declaring import declare, pairs_of
from termreview.glossary.entries import Entry, load, load_by_keys, save
from termreview.glossary.models import Concept, Term
from termreview.projects.models import Project
from termreview.review.models import Action
from termreview.review.verdicts import take_turn
from termreview.runs.data import RunData


class StaleEntryError(InputError):
    def __init__(self) -> None:
        super().__init__("This entry has changed since you opened it, so nothing was saved.")


@dataclass(frozen=True)
class Editor:
    project: Project
    user: User
    settles: bool
    """A manager's edits overrule the reviewers. Anyone else's may start a disagreement."""

    def save(self, edited: Entry, version: int) -> Action | None:
        """Store an entry that was loaded at `version` and then changed in memory."""
        for term in edited.terms:
            term.key = term_key(term.text, term.language)
            if not term.pk and not term.context:
                term.context = _context_from_corpus(self.project, term)
        with self._unchanged(edited.concept, version) as stored:
            before, after = pairs_of(self.project, stored), pairs_of(self.project, [edited])
            save(self.project, [edited])
            gone = {pair[0] for pair in before.keys() - after.keys()}
            # Another entry may hold the same pair, as a homonym or after a split.
            kept = pairs_of(self.project, load_by_keys(self.project, gone)).keys() | after.keys()
            return declare(
                self.project,
                self.user,
                held={
                    pair: new
                    for pair, new in after.items()
                    if pair not in before or before[pair].outcome != new.outcome
                },
                dropped={pair: old for pair, old in before.items() if pair not in kept},
                place=Action.Place.GLOSSARY,
                settles=self.settles,
            )

    def remove(self, entry: Entry, version: int) -> Action | None:
        for term in entry.terms:
            term.withheld = True
        return self.save(entry, version)

    @transaction.atomic
    def merge(self, concept_ids: Collection[int]) -> Concept:
        """The oldest entry takes in the others, and keeps its id and its preferred terms."""
        take_turn(self.project)
        entries = load(self.project.concepts.filter(pk__in=concept_ids).order_by("id"))
        if len(entries) < 2:
            raise InputError("Tick at least two entries to merge.")
        keeper, *others = entries
        for field in ("definition", "note", "subject"):
            texts = dict.fromkeys(getattr(entry.concept, field) for entry in entries)
            setattr(keeper.concept, field, ("; " if field == "subject" else "\n").join(filter(None, texts)))
        for term in (term for other in others for term in other.terms):
            _take_in(keeper, term)
        save(self.project, [keeper])
        Concept.objects.filter(pk__in=[other.concept.pk for other in others]).delete()
        return keeper.concept

    def split(self, entry: Entry, version: int, term_ids: Collection[int]) -> Concept:
        """Move terms to a new entry. A side left with no source term gets a copy, as a homonym."""
        moved = Entry(Concept(project=self.project), [term for term in entry.shown if term.pk in term_ids])
        if not 0 < len(moved.terms) < len(entry.shown):
            raise InputError("Tick the terms that should move to a new entry: some of them, but not all.")
        sources = entry.terms_in(self.project.source_language)
        entry.terms = [term for term in entry.terms if term not in moved.terms]
        for part in (entry, moved):
            if sources and not part.terms_in(self.project.source_language):
                part.terms.append(_duplicate(sources[0]))
        with self._unchanged(entry.concept, version):
            save(self.project, [entry, moved])
        return moved.concept

    @contextmanager
    def _unchanged(self, concept: Concept, version: int) -> Iterator[Sequence[Entry]]:
        """A turn at writing, with the entry as it is stored: none if it is new."""
        with transaction.atomic():
            take_turn(self.project)
            stored = load(Concept.objects.filter(pk=concept.pk, version=version))
            if concept.pk and not stored:
                raise StaleEntryError
            yield stored


def _take_in(entry: Entry, term: Term) -> None:
    own = entry.terms_in(term.language)
    if twin := next((each for each in own if each.text == term.text), None):
        for field in ("part_of_speech", "type", "context"):
            setattr(twin, field, getattr(twin, field) or getattr(term, field))
        twin.note = "\n".join(filter(None, dict.fromkeys([twin.note, term.note])))
        return
    if term.status == Term.Status.PREFERRED and any(each.status == term.status for each in own):
        term.status = Term.Status.ADMITTED
    entry.terms.append(term)


def _duplicate(term: Term) -> Term:
    twin = copy(term)
    twin.pk = None
    return twin


def _context_from_corpus(project: Project, term: Term) -> str:
    is_source = term.language == project.source_language
    for run in project.runs.current():
        if is_source or run.target_language == term.language:
            sentences = RunData(run).source if is_source else RunData(run).target
            for position in sentences.search(term.text)[:1]:
                return sentences[int(position)]
    return ""
