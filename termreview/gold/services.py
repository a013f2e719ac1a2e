"""Making and changing gold sets."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from extraction.errors import InputError
from extraction.evaluation import Entry, Gold, Matching
from termreview.gold.entries import entries_of
from termreview.gold.models import Correction, Evaluation, GoldSet, ImportedList
from termreview.gold.subjects import imported_key
from termreview.projects.models import Project
from termreview.review.selectors import accepted_pairs


def store_gold(*, project: Project, user: User | None, name: str, gold: Gold, origin: str) -> GoldSet:
    entries = list(dict.fromkeys(gold.entries))
    return project.gold_sets.create(
        created_by=user,
        name=name,
        origin=origin,
        source_language=gold.source,
        target_language=gold.target,
        exhaustive=gold.exhaustive,
        entries=entries,
        size=len(entries),
    )


def freeze_decisions(*, project: Project, user: User, name: str, language: str) -> GoldSet:
    """Copy the pairs accepted so far. The set is partial, since reviewers saw only what was proposed."""
    if not (pairs := accepted_pairs(project, language)):
        raise InputError("Nothing has been accepted yet, so there is nothing to freeze.")
    gold = Gold(project.source_language, language, pairs, exhaustive=False)
    return store_gold(project=project, user=user, name=name, gold=gold, origin=GoldSet.Origin.DECISIONS)


@contextmanager
def revising(gold_set: GoldSet) -> Iterator[GoldSet]:
    """Lock a set for a change, and afterwards make it a new revision, which outdates its evaluations."""
    with transaction.atomic():
        locked = GoldSet.objects.select_for_update().get(pk=gold_set.pk)
        yield locked
        locked.revision += 1
        locked.size = len(entries_of(locked))
        locked.save(update_fields=["name", "exhaustive", "finished_segments", "size", "revision"])


def add_entry(*, gold_set: GoldSet, user: User, entry: Entry) -> Correction:
    with revising(gold_set) as locked:
        if entry in entries_of(locked):
            raise InputError("The gold set already has that entry.")
        return locked.corrections.create(created_by=user, adds=True, entries=[entry])


def remove_entry(*, gold_set: GoldSet, user: User, entry: Entry, matching: Matching) -> Correction:
    """Remove all that matches `entry`, or another spelling would take its place among the missed."""
    spellings: Sequence[Entry] = entries_of(gold_set)
    for side, code in enumerate((gold_set.source_language, gold_set.target_language)):
        key = matching.key(entry[side], code)
        spellings = [each for each in spellings if matching.key(each[side], code) == key]
    if not spellings:
        raise InputError("The gold set no longer has that entry.")
    with revising(gold_set) as locked:
        return locked.corrections.create(created_by=user, adds=False, entries=spellings)


def undo_correction(correction: Correction) -> None:
    with revising(correction.gold_set):
        correction.delete()


def delete_gold_set(gold_set: GoldSet) -> None:
    _delete_evaluations(gold_set.evaluations.all())
    gold_set.delete()
    if gold_set.sample and not gold_set.sample.gold_sets.exists():
        gold_set.sample.delete()


def delete_imported_list(imported: ImportedList) -> None:
    _delete_evaluations(Evaluation.objects.filter(subject=imported_key(imported)))
    imported.delete()


def _delete_evaluations(evaluations: QuerySet[Evaluation]) -> None:
    folders = [evaluation.folder for evaluation in evaluations.select_related("run__project")]
    evaluations.delete()
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)
