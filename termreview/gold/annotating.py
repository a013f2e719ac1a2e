"""Making gold by marking the terms in a random sample of segments."""

import random
import secrets
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from extraction.errors import InputError
from extraction.languages import tokenise
from termreview.gold.models import NAME_LENGTH, GoldSet, SegmentSample
from termreview.gold.services import revising
from termreview.projects.models import Kind
from termreview.runs.data import RunData
from termreview.runs.models import Run

SIDES = ("source", "target")


@dataclass(frozen=True)
class Word:
    text: str
    start: int
    end: int
    spaced: bool
    """Whether a space comes before it."""


@transaction.atomic
def start_annotating(*, run: Run, user: User, size: int) -> GoldSet:
    """Draw segments from a run's text. Only parallel text has translations to link."""
    data, seed, parallel = RunData(run), secrets.randbelow(2**31), run.kind == Kind.PARALLEL
    numbers = random.Random(seed).sample(range(len(data.source)), min(size, len(data.source)))
    segments = dict.fromkeys((data.source[each], data.target[each] if parallel else "") for each in numbers)
    sample = SegmentSample.objects.create(project=run.project, segments=list(segments), seed=seed)
    return _set_of(sample, user, run.target_language if parallel else "")


def join_annotating(*, gold_set: GoldSet, user: User) -> GoldSet:
    """The user's own set on the same segments, made without sight of anyone else's marks."""
    if gold_set.sample is None:
        raise InputError("Only an annotated set has segments to share.")
    return _set_of(gold_set.sample, user, gold_set.target_language)


def _set_of(sample: SegmentSample, user: User, target_language: str) -> GoldSet:
    defaults = {
        "project": sample.project,
        "name": f"Sample {sample.pk}, annotated by {user.username}"[:NAME_LENGTH],
        "origin": GoldSet.Origin.ANNOTATION,
        "source_language": sample.project.source_language,
        "target_language": target_language,
        "exhaustive": True,
    }
    return GoldSet.objects.get_or_create(sample=sample, created_by=user, defaults=defaults)[0]


def segments_of(gold_set: GoldSet) -> list[list[str]]:
    return gold_set.sample.segments if gold_set.sample else []


def words_of(sentence: str, code: str) -> list[Word]:
    tokens = tokenise([sentence], code)
    spans = zip(tokens.starts.tolist(), tokens.ends.tolist(), strict=True)
    return [Word(sentence[start:end], start, end, sentence[start - 1 : start] == " ") for start, end in spans]


def mark(
    *, gold_set: GoldSet, segment: int, words: Mapping[str, Collection[int]], forms: Mapping[str, str]
) -> None:
    """Link a span of each side, from its first chosen word to its last. `forms` may respell them."""
    fields: dict[str, Any] = {}
    for side, code, sentence in zip(SIDES, gold_set.languages, segments_of(gold_set)[segment], strict=False):
        chosen = [word for number, word in enumerate(words_of(sentence, code)) if number in words[side]]
        if not chosen:
            raise InputError(
                "Mark the words of the term" + " in both sentences" * gold_set.paired + " first."
            )
        start, end = chosen[0].start, chosen[-1].end
        fields |= {side: forms[side] or sentence[start:end], f"{side}_start": start, f"{side}_end": end}
    with revising(gold_set) as locked:
        locked.annotations.get_or_create(segment=segment, **fields)


def unmark(*, gold_set: GoldSet, annotation_id: int) -> None:
    with revising(gold_set) as locked:
        locked.annotations.filter(pk=annotation_id).delete()


def finish_segment(*, gold_set: GoldSet, segment: int) -> None:
    """Say that all the segment's terms are marked. Only then does it count."""
    with revising(gold_set) as locked:
        locked.finished_segments = sorted({*locked.finished_segments, segment})


def next_segment(gold_set: GoldSet, after: int = -1) -> int | None:
    """The first unfinished segment after this one, going round to the beginning."""
    unfinished = set(range(len(segments_of(gold_set)))) - set(gold_set.finished_segments)
    return min(unfinished, key=lambda number: (number <= after, number), default=None)
