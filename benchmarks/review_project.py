"""The large project that `benchmarks.review` works on."""

import random

import numpy as np
import pandas as pd
import wordfreq
from django.contrib.auth.models import User
from django.core.files.base import ContentFile

from extraction.corpus import ParallelCorpus, Side
from extraction.languages import term_key
from extraction.result import Extraction
from termreview.projects.models import Project, Upload
from termreview.projects.uploads import add_upload
from termreview.review.decisions import record
from termreview.review.table import ACCEPT, judge_ranks
from termreview.runs.data import SPAN_COLUMNS
from termreview.runs.models import Run
from termreview.runs.storing import store_run

FEATURES = 96
CONTEXTS = 3
BATCH = 250


def invent(size: int) -> tuple[ParallelCorpus, Extraction]:
    """Each pair opens a segment of its own. Most source terms have one or two translations."""
    rng = random.Random(0)
    french, english = (wordfreq.top_n_list(code, 30_000)[500:] for code in ("fr", "en"))

    def phrases(words: list[str], count: int, shortest: int, longest: int) -> list[str]:
        return [" ".join(rng.choices(words, k=rng.randint(shortest, longest))) for _ in range(count)]

    table = pd.DataFrame(
        {"source": rng.choices(phrases(french, size, 1, 3), k=size), "target": phrases(english, size, 1, 3)}
    )
    sides, spans = [], {"candidate": np.arange(size).repeat(CONTEXTS)}
    for side, code, words in (("source", "fr", french), ("target", "en", english)):
        table[f"{side}_key"] = [term_key(term, code) for term in table[side]]
        table[f"{side}_frequency"], table[f"{side}_long_form"], table[f"{side}_variants"] = 5, "", [()] * size
        sides.append(Side(code, (table[side] + ", " + phrases(words, size, 8, 20)).tolist()))
        spans[f"{side}_sentence"], spans[f"{side}_start"] = spans["candidate"], np.zeros(size * CONTEXTS, int)
        spans[f"{side}_end"] = table[side].str.len().to_numpy().repeat(CONTEXTS)
    table = table.assign(
        score=0.9 / (1 + np.arange(size) / 10_000) ** 2,
        frequency=[rng.randint(1, 5) for _ in range(size)],
        shortlisted=np.arange(size) < size // 10,
        part_of_speech="noun",
        reason="Invented.",
    )
    features = np.random.default_rng(0).normal(size=(size, FEATURES)).astype(np.float16)
    return ParallelCorpus(*sides), Extraction(
        table, pd.DataFrame(spans)[["candidate", *SPAN_COLUMNS]], features, ()
    )


def large_project(admin: User, candidates: int, decided: int) -> tuple[Run, Upload]:
    """A project under review, and its text as an upload to another project, for an extraction to work on."""
    corpus, extraction = invent(candidates)
    project, other = (
        Project.objects.create(name=name, source_language="fr", target_languages=["en"])
        for name in ("Large", "Busy")
    )
    run = store_run(project, corpus, extraction, target_language="en")
    for start in range(0, decided, BATCH):
        outcome = ACCEPT if start // BATCH % 2 else "wrong"
        record(project=project, user=admin, judgements=judge_ranks(run, range(start, start + BATCH), outcome))
    segments = pd.DataFrame({"fr": corpus.source.sentences, "en": corpus.target.sentences})
    file = ContentFile(segments.to_csv(sep="\t", index=False).encode(), name="memory.tsv")
    return run, add_upload(project=other, user=admin, files={"source": [file]})
