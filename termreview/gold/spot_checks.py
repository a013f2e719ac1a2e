"""Precision without gold: a person judges a random sample of the candidates, as Liang and others did."""

import random
import secrets
from collections.abc import Iterable

import numpy as np
from django.contrib.auth.models import User
from django.db import transaction

from extraction.errors import InputError
from extraction.evaluation import Estimate
from extraction.evaluation.comparing import word_counts
from extraction.evaluation.report import rounded
from termreview import __version__
from termreview.gold.models import SpotCheck, SpotCheckItem
from termreview.gold.subjects import subject_of_run
from termreview.runs.data import RunData
from termreview.runs.models import Run

SAMPLE_SIZE = 100


def draw(*, run: Run, user: User, of_shortlist: bool) -> SpotCheck:
    data, seed = RunData(run), secrets.randbelow(2**31)
    population = (
        np.flatnonzero(data.array("shortlisted")).tolist() if of_shortlist else range(run.candidate_count)
    )
    if not population:
        raise InputError("There are no candidates to draw from.")
    ranks = random.Random(seed).sample(population, min(SAMPLE_SIZE, len(population)))
    sources, targets = ([column[rank] for rank in ranks] for column in map(data.column, ("source", "target")))
    lengths = word_counts(sources, run.project.source_language).tolist()
    with transaction.atomic():
        check = run.project.spot_checks.create(
            created_by=user,
            run=run,
            target_language=run.target_language,
            provenance=subject_of_run(run).provenance(),
            of_shortlist=of_shortlist,
            population=len(population),
            seed=seed,
        )
        SpotCheckItem.objects.bulk_create(
            SpotCheckItem(spot_check=check, rank=rank, source=source, target=target, multi_word=length > 1)
            for rank, source, target, length in zip(ranks, sources, targets, lengths, strict=True)
        )
    return check


def judge(*, item: SpotCheckItem, user: User, right: bool) -> bool:
    """Whether the judgement was stored: it never overwrites another."""
    return bool(SpotCheckItem.objects.filter(pk=item.pk, right=None).update(right=right, judged_by=user))


def reopen(item: SpotCheckItem) -> None:
    SpotCheckItem.objects.filter(pk=item.pk).update(right=None, judged_by=None)


def estimate(items: Iterable[SpotCheckItem]) -> Estimate:
    verdicts = [item.right for item in items if item.right is not None]
    return Estimate(sum(verdicts), len(verdicts))


def estimates(check: SpotCheck) -> dict[str, Estimate]:
    items = check.items.all()
    return {
        "all": estimate(items),
        "single_word": estimate(item for item in items if not item.multi_word),
        "multi_word": estimate(item for item in items if item.multi_word),
    }


def report(check: SpotCheck) -> dict[str, object]:
    drawn = {
        "drawn_from": "shortlist" if check.of_shortlist else "all candidates",
        "population": check.population,
    }
    signature = {
        "sample": len(check.items.all()),
        "seed": check.seed,
        "interval": "Wilson, 95%",
        "version": __version__,
    }
    figures = {name: each.as_json() for name, each in estimates(check).items()}
    return rounded(figures) | {"signature": check.provenance | drawn | signature}
