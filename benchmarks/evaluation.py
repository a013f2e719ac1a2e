"""How fast the evaluation pages open on a large project, beside the matching that a worker does for them.

    python -m benchmarks.evaluation [--candidates 200000] [--gold 50000] [--postgres URL]

The terms are random combinations of real words, each pair planted in a few segments. The data goes to a
throwaway folder, and on PostgreSQL to a throwaway database beside the one named.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
import wordfreq

from benchmarks.database import throwaway_database
from extraction.corpus import ParallelCorpus, Side
from extraction.evaluation import Entry, Gold
from extraction.result import Extraction

REPEATS = 5
PAIRS_IN_A_SEGMENT = 4


def invent(candidates: int, gold: int) -> tuple[ParallelCorpus, list[Entry], list[Entry]]:
    """A corpus, a ranking, and gold of which the ranking has half, mostly near its top."""
    rng = random.Random(0)
    vocabularies = [wordfreq.top_n_list(code, 30_000)[500:] for code in ("fr", "en")]
    pairs = []
    for _ in range(candidates + gold // 2):
        source, target = (" ".join(rng.choices(words, k=rng.randint(1, 3))) for words in vocabularies)
        pairs.append((source, target))
    planted = pairs + rng.choices(pairs, [1 / rank for rank in range(1, len(pairs) + 1)], k=len(pairs))
    rng.shuffle(planted)
    groups = [
        planted[start : start + PAIRS_IN_A_SEGMENT] for start in range(0, len(planted), PAIRS_IN_A_SEGMENT)
    ]
    french, english = ([", ".join(pair[side] for pair in group) for group in groups] for side in (0, 1))
    golden = rng.sample(pairs[: min(gold, candidates)], min(gold, candidates) // 2) + pairs[candidates:]
    return ParallelCorpus(Side("fr", french), Side("en", english)), pairs[:candidates], golden


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def measure(corpus: ParallelCorpus, ranking: list[Entry], golden: list[Entry]) -> None:
    # Models can be imported only once Django is set up.
    from django.contrib.auth.models import User
    from django.test import Client

    from termreview.celery import app
    from termreview.gold.evaluating import evaluation_of
    from termreview.gold.services import store_gold
    from termreview.gold.subjects import subject_of_run
    from termreview.projects.models import Project
    from termreview.runs.data import NUMBER_COLUMNS, SPAN_COLUMNS, TEXT_COLUMNS, RunData

    app.conf.update(task_always_eager=True)
    project = Project.objects.create(name="Large", source_language="fr", target_languages=["en"])
    run = project.runs.create(state="done", is_current=True, target_language="en")
    table = pd.DataFrame(ranking, columns=["source", "target"]).reindex(columns=TEXT_COLUMNS, fill_value="")
    table = table.assign(**dict.fromkeys(NUMBER_COLUMNS, 1) | {"shortlisted": table.index < len(golden)})
    no_contexts = pd.DataFrame(columns=["candidate", *SPAN_COLUMNS])
    RunData(run).write(corpus, Extraction(table, no_contexts, np.empty((len(table), 0), np.float16), ()), [])
    gold_set = store_gold(
        project=project, user=None, name="Gold", gold=Gold("fr", "en", golden), origin="upload"
    )
    client = Client(SERVER_NAME="127.0.0.1")
    client.force_login(User.objects.create(username="admin", is_superuser=True))

    def fetch(address: str, expected: bytes) -> None:
        if expected not in client.get(f"/projects/{project.pk}/evaluation/{address}").getvalue():
            raise SystemExit(f"The page at “{address}” has no figures.")

    matching = seconds(lambda: evaluation_of(subject_of_run(run), gold_set))
    print(f"{'Matching, in a worker':<24}{matching:8.2f} s")
    pages = {
        "Evaluation page": ("", b"Average precision"),
        "Moving the cut-off": (f"?cutoff={len(ranking) // 2}", b"Average precision"),
        "Wrong pairs, page 500": ("?show=wrong&page=500", b"Add to gold"),
        "Download": ("figures/", b"average_precision"),
        "Side by side": ("side-by-side/", b"%<svg"),
        "Overview fragment": ("summary/", b"F1"),
        "Gold set, searched": (f"sets/{gold_set.pk}/?q=e", b"Remove from gold"),
    }
    for name, page in pages.items():
        typical = statistics.median(seconds(partial(fetch, *page)) for _ in range(REPEATS))
        print(f"{name:<24}{typical:8.2f} s {typical / matching:7.1%} of the matching")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--candidates", type=int, default=200_000)
    parser.add_argument("--gold", type=int, default=50_000)
    parser.add_argument("--postgres", default="", metavar="URL")
    options = parser.parse_args()
    with throwaway_database(options.postgres):
        measure(*invent(options.candidates, options.gold))


if __name__ == "__main__":
    main()
