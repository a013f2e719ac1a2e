"""Liang, Liu, Duh and Matsumoto: C-value, a polylingual topic model, and word alignment within each topic."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from extraction.arrays import Ints, places_in_groups
from extraction.comparable.pairing import FEWEST_DOCUMENT_PAIRS, pair_documents, pair_passages
from extraction.comparable.size import nothing_found, require_enough_text
from extraction.comparable.topics.model import Bag, TopicModel
from extraction.comparable.topics.model1 import translation_probabilities
from extraction.comparable.topics.vocabulary import VOCABULARIES, choose_terms
from extraction.corpus import ComparableCorpus, sides_of
from extraction.languages.analysis import analyse
from extraction.methods.base import Job, Method, Setting
from extraction.progress import Progress, silent, within
from extraction.result import Extraction
from extraction.terms.folding import Terms
from extraction.terms.table import tabulate

SHORTLISTED = 0.5
LISTED = 0.05
MOST_TRANSLATIONS = 3
LEAST_FREQUENCY = 5


def extract_pairs(corpus: ComparableCorpus, job: Job) -> Extraction:
    require_enough_text(corpus)
    job.progress("Pairing documents", 0)
    pairs_of_sentences, pairing = paired_text(corpus)
    sides = []
    for done, side in enumerate(sides_of(corpus)):
        job.progress("Choosing terms by C-value", 0.02 + done / 20)
        text = analyse(side.sentences, side.language, job.encoder)
        sides.append(choose_terms(text, job.settings["vocabulary"], job.settings["least_frequency"]))
    model = TopicModel(bags_of(sides, pairs_of_sentences), job.settings["topics"])
    model.sample(job.settings["sweeps"], within(job.progress, 0.12, 0.88))
    ranking = rank_pairs(sides, model, within(job.progress, 0.88, 0.96))
    job.progress("Ranking pairs", 0.96)
    return tabulate(
        sides[0], sides[1], ranking, ("part-of-speech patterns", "C-value", "shared topics", pairing)
    )


def paired_text(corpus: ComparableCorpus) -> tuple[list[Ints], str]:
    """The model needs many pairs of documents. Without them, like passages stand in."""
    pairing = pair_documents(corpus)
    if len(pairing.pairs) >= FEWEST_DOCUMENT_PAIRS:
        return pairing.pairs_of_sentences(corpus), f"documents paired by {pairing.basis}"
    return pair_passages(corpus), "passages paired by content"


def bags_of(sides: Sequence[Terms], pairs_of_sentences: Sequence[Ints]) -> list[Bag]:
    bags = []
    for terms, pair_of_sentence in zip(sides, pairs_of_sentences, strict=True):
        pairs = pair_of_sentence[terms.text.sentence_of[terms.spans.starts]]
        if not np.any(pairs >= 0):
            raise nothing_found()
        bags.append(Bag(pairs[pairs >= 0], terms.of_span[pairs >= 0]))
    return bags


def rank_pairs(sides: Sequence[Terms], model: TopicModel, progress: Progress = silent) -> pd.DataFrame:
    table = translation_probabilities(model.bags, model.topics(), progress)
    frequencies = np.minimum(sides[0].frequencies[table.row], sides[1].frequencies[table.col])
    order = np.lexsort((-frequencies, -table.data))
    order = order[table.data[order] > LISTED]
    order = order[places_in_groups(table.row[order]) < MOST_TRANSLATIONS]
    if not len(order):
        raise nothing_found()
    scores = table.data[order]
    return pd.DataFrame(
        {
            "source_term": table.row[order],
            "target_term": table.col[order],
            "score": scores,
            "frequency": frequencies[order],
            "shortlisted": scores > SHORTLISTED,
            "reason": [
                f"Aligned within shared topics, with a probability of {score:.0%}" for score in scores
            ],
        }
    )


METHOD = Method(
    name="topic",
    summary="Liang and others: aligns terms within the topics of paired documents that are not translations.",
    runners={ComparableCorpus: extract_pairs},
    seconds=lambda kind, characters, settings: 8 + characters * (1 + settings["sweeps"] / 400) / 500_000,
    settings=(
        Setting("vocabulary", "modified-c-value", "What the topic model sees of the text.", VOCABULARIES),
        Setting("topics", 400, "The number of topics, K.", range(10, 1001)),
        Setting("sweeps", 1000, "How often the sampler goes over the text.", range(1, 10_001)),
        Setting("least_frequency", LEAST_FREQUENCY, "Rarer terms are left out.", range(1, 1001)),
    ),
)
