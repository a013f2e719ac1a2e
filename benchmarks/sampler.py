"""The topic sampler against tomotopy's LDA, on the same tokens and cores.

python -m benchmarks.sampler DOCUMENTS --language en
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import tomotopy

from extraction.arrays import Ints, bounds_of, numbered
from extraction.comparable.topics.model import BETA, Bag, TopicModel, log_likelihood
from extraction.formats import read_documents
from extraction.languages import language, tokenise
from extraction.threads import cores

STRETCHES = 10
"""The two samplers take turns, so that a change in the machine's load falls on both."""

Sampler = tuple[Callable[[int], None], Callable[[], Ints]]


def read_bag(folder: Path, code: str, limit: int | None) -> Bag:
    documents = read_documents([folder], code)[:limit]
    tokens = tokenise([" ".join(document.paragraphs) for document in documents], code)
    words, names = numbered(form.lower() for form in tokens.vocabulary)
    content = np.array([name.isalpha() and name not in language(code).stop_words for name in names])
    kept = content[words[tokens.forms]]
    return Bag(tokens.sentence_of[kept], words[tokens.forms][kept])


def ours(bag: Bag, topic_count: int, workers: int) -> Sampler:
    model = TopicModel([bag], topic_count)
    return lambda sweeps: model.sample(sweeps, cores=workers), lambda: model.topics()[0]


def peer(bag: Bag, topic_count: int, workers: int) -> Sampler:
    model = tomotopy.LDAModel(k=topic_count, alpha=50 / topic_count, eta=BETA, seed=0)
    model.optim_interval = 0  # The same fixed priors as ours.
    for words in np.split(bag.words, bounds_of(np.bincount(bag.documents))[1:-1]):
        model.add_doc([str(word) for word in words])
    return (
        lambda sweeps: model.train(sweeps, workers=workers),
        lambda: np.concatenate([document.topics for document in model.docs]).astype(np.int32),
    )


def race(bag: Bag, topic_count: int, sweeps: int, workers: int) -> pd.DataFrame:
    samplers = {"termreview": ours(bag, topic_count, workers), "tomotopy": peer(bag, topic_count, workers)}
    seconds = pd.DataFrame(0.0, index=list(samplers), columns=["wall", "CPU"])
    for sample, _ in samplers.values():
        sample(1)  # Compiling and setting up are not timed.
    for stretch in np.array_split(np.arange(sweeps), STRETCHES):
        for name, (sample, _) in samplers.items():
            wall, cpu = time.perf_counter(), time.process_time()
            sample(len(stretch))
            seconds.loc[name] += [time.perf_counter() - wall, time.process_time() - cpu]
    table = (len(bag.words) * sweeps / 1e6 / seconds).add_prefix("million tokens / ").add_suffix(" s")
    table["log-likelihood / token"] = [
        log_likelihood([bag], [topics()], topic_count) for _, topics in samplers.values()
    ]
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--language", default="en")
    parser.add_argument("--documents", type=int, help="read only so many")
    parser.add_argument("--topics", type=int, default=400)
    parser.add_argument("--sweeps", type=int, default=200)
    parser.add_argument("--cores", type=int, default=cores())
    options = parser.parse_args()
    bag = read_bag(options.folder, options.language, options.documents)
    table = race(bag, options.topics, options.sweeps, options.cores)
    print(f"{len(bag.words):,} tokens, K = {options.topics}, {options.sweeps} sweeps, {options.cores} cores")
    print(table.round(3).to_string())
    print(f"Speed ratio: {table.iloc[0, 0] / table.iloc[1, 0]:.2f} (target: 2)")


if __name__ == "__main__":
    main()
