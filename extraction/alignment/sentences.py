"""Translated documents, turned into a parallel corpus."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from extraction.alignment.beads import WIDEST, Array, Evidence, Runs, best_beads
from extraction.alignment.clues import Clues, stem_matrices, sum_of_rows, union_of_rows
from extraction.alignment.names import pair_names
from extraction.arrays import unit_rows
from extraction.corpus import Collection, Document, ParallelCorpus, Side
from extraction.encoder import Encoder
from extraction.errors import InputError
from extraction.languages import language, tokenise
from extraction.languages.text import Tokens
from extraction.progress import Progress, silent, within

STAGE = "Aligning sentences"
PASSES = 3
ENCODED_TOKENS = 60_000
"""The encoder reads documents up to this size. Larger ones teach the aligner enough words themselves."""
FIRST_SPREAD, LEAST_SPREAD = 0.2, 0.08


@dataclass(frozen=True)
class AlignedDocuments:
    corpus: ParallelCorpus
    documents: Sequence[int]
    """For each sentence pair, the position of the source document that it comes from."""
    unpaired: Sequence[str]
    """The names of the files that have no counterpart."""


def align_documents(
    source: Collection, target: Collection, encoder: Encoder | None = None, progress: Progress = silent
) -> AlignedDocuments:
    """Pair the documents by name and align their sentences, leaving out what is not translated."""
    pairs = _pair_documents(source, target)
    sources, targets = zip(*pairs, strict=True)
    unpaired = [
        side.names[position]
        for side, paired in ((source, sources), (target, targets))
        for position in sorted(set(range(len(side.names))) - set(paired))
    ]
    source, target = _select(source, sources), _select(target, targets)
    beads = find_beads(source, target, encoder, progress)
    corpus = ParallelCorpus(_join(source, beads[:, :2]), _join(target, beads[:, 2:]))
    documents = np.array(sources)[np.searchsorted(source.bounds, beads[:, 0], side="right") - 1]
    return AlignedDocuments(corpus, documents.tolist(), unpaired)


def find_beads(
    source: Collection, target: Collection, encoder: Encoder | None = None, progress: Progress = silent
) -> Array:
    """Rows of source start, source end, target start and target end. Document `d` translates document `d`.

    Each pass learns the word pairs and the ratio of lengths for the next, from all the documents at once.
    """
    progress(STAGE, 0)
    documents = [
        (range(*source.bounds[number : number + 2]), range(*target.bounds[number : number + 2]))
        for number in range(len(source.names))
    ]
    documents = [pair for pair in documents if all(pair)]
    beads = np.empty((0, 4), np.int64)
    if not documents:
        return beads
    left, right = _read(source, target, encoder, within(progress, 0, 0.4))
    for number in range(PASSES):
        evidence = _weigh(left, right, beads)
        chains = []
        for sources, targets in documents:
            report = partial(
                progress, STAGE, 0.4 + 0.6 * (number + sources.start / len(source.sentences)) / PASSES
            )
            chains.append(best_beads(evidence, sources, targets, _guide(sources, targets, beads), report))
        beads = np.concatenate(chains)
    return beads


def _pair_documents(source: Collection, target: Collection) -> list[tuple[int, int]]:
    if len(source.names) == len(target.names) == 1:
        return [(0, 0)]
    if pairs := pair_names(source.names, target.names, source.language, target.language):
        return pairs
    raise InputError(
        "No source document has a translation of the same name. "
        f"Name each pair alike, such as manual_{source.language}.docx and manual_{target.language}.docx."
    )


def _select(side: Collection, positions: Sequence[int]) -> Collection:
    documents = [
        Document(side.names[at], side.sentences[side.bounds[at] : side.bounds[at + 1]]) for at in positions
    ]
    return Collection.of(side.language, documents)


def _join(side: Side, runs: Array) -> Side:
    space = " " if language(side.language).spaced else ""
    return Side(side.language, [space.join(side.sentences[start:end]) for start, end in runs.tolist()])


@dataclass(frozen=True)
class _Reading:
    """What is known of one side's sentences."""

    characters_before: Array
    stems: csr_array
    vectors: Array

    def log_lengths(self, starts: Array, ends: Array) -> Array:
        return np.log1p(self.characters_before[ends] - self.characters_before[starts])

    def runs(self, clues: Clues, side: int, stretch: float) -> Runs:
        count = self.stems.shape[0]
        ends = np.repeat(np.arange(1, count + 1), WIDEST)
        starts = np.maximum(ends - np.tile(np.arange(1, WIDEST + 1), count), 0)
        held = union_of_rows(self.stems[:, clues.stems[side]], starts, ends)
        return Runs(
            self.log_lengths(starts, ends) + stretch,
            held.indptr.astype(np.int64),
            held.indices.astype(np.int32),
            held @ clues.when_missing(side),
            unit_rows(sum_of_rows(starts, ends, count) @ self.vectors),
        )


def _read(source: Side, target: Side, encoder: Encoder | None, progress: Progress) -> list[_Reading]:
    sides = [tokenise(side.sentences, side.language) for side in (source, target)]
    if sum(len(tokens.forms) for tokens in sides) > ENCODED_TOKENS:
        encoder = None
    return [
        _Reading(
            np.cumsum([0, *map(len, tokens.sentences)]),
            stems,
            _sentence_vectors(tokens, encoder, within(progress, side / 2, (side + 1) / 2)),
        )
        for side, (tokens, stems) in enumerate(zip(sides, stem_matrices(*sides), strict=True))
    ]


def _sentence_vectors(tokens: Tokens, encoder: Encoder | None, progress: Progress) -> Array:
    """The sum of each sentence's token vectors, less what all the tokens of this side share."""
    if encoder is None or not len(tokens.forms):
        return np.zeros((len(tokens.sentences), 0), np.float32)
    vectors = encoder.embed(tokens, np.arange(len(tokens.sentences)), progress)
    return sum_of_rows(tokens.bounds[:-1], tokens.bounds[1:], len(vectors)) @ (vectors - vectors.mean(axis=0))


def _weigh(source: _Reading, target: _Reading, beads: Array) -> Evidence:
    if len(beads):
        clues = Clues.learn(source.stems, target.stems, beads)
        ratios = target.log_lengths(beads[:, 2], beads[:, 3]) - source.log_lengths(beads[:, 0], beads[:, 1])
        ratio = float(np.median(ratios))
        # The first guess counts for five beads, so that a short document is not judged by itself alone.
        spread = max(
            float(0.8 * np.abs(ratios - ratio).sum() + 5 * FIRST_SPREAD) / (len(beads) + 5), LEAST_SPREAD
        )
    else:
        clues = Clues.alike(source.stems, target.stems)
        means = [np.log1p(np.diff(side.characters_before).mean()) for side in (source, target)]
        ratio, spread = float(means[1] - means[0]), FIRST_SPREAD
    runs = source.runs(clues, 0, max(ratio, 0)), target.runs(clues, 1, max(-ratio, 0))
    return Evidence(*runs, clues.gains(), spread)


def _guide(sources: range, targets: range, beads: Array) -> Array:
    """For each source position, the target position that the last pass suggests, or else the diagonal."""
    known = beads[slice(*np.searchsorted(beads[:, 0], [sources.start + 1, sources.stop]))]
    rows = [sources.start, *known[:, 0], sources.stop]
    columns = [targets.start, *known[:, 2], targets.stop]
    return np.interp(np.arange(sources.start, sources.stop + 1), rows, columns).astype(np.int64)
