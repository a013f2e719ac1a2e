"""A multilingual encoder, which gives each token a vector that its translations lie close to."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from tokenizers import Tokenizer

from extraction.arrays import Floats, Ints, bounds_of, ranges
from extraction.encoder.tensors import mapped_tensors
from extraction.encoder.vectors import add_rows
from extraction.languages.text import Tokens
from extraction.progress import Progress, silent
from extraction.threads import helpers, in_threads

BATCH_SUBWORDS = 384  # Small enough for a batch to stay in the processor's cache.
WINDOW = 254


class Encoder:
    def __init__(self, folder: Path, name: str) -> None:
        self.name = name
        config = json.loads((folder / "config.json").read_bytes())
        self.width: int = config["hidden_size"]
        tokenizer = Tokenizer.from_file(folder / "tokenizer.json")
        tokenizer.padding = tokenizer.truncation = None
        self.weights_file = folder / "model.safetensors"
        tensors = mapped_tensors(self.weights_file)
        segment_vector = tensors["embeddings.token_type_embeddings.weight"][0]
        self.position_vectors = tensors["embeddings.position_embeddings.weight"] + segment_vector
        with helpers() as helper:
            compiled = helper.submit(tokenizer.compile)
            # ONNX takes half a second to import, which passes while the tokenizer compiles.
            from extraction.encoder.graph import bert_session

            self.session = bert_session(tensors, config)
            self.tokenizer = compiled.result()
        self.opening, self.closing = self.tokenizer.encode("").ids
        self.space = self.tokenizer.token_to_id("▁")

    def subword_vectors(self) -> Floats:
        """Mapped anew for each use, so that the rows read leave the process's memory afterwards."""
        return mapped_tensors(self.weights_file)["embeddings.word_embeddings.weight"]

    def embed(self, tokens: Tokens, sentence_numbers: ArrayLike, progress: Progress = silent) -> Floats:
        """A row for each token of the chosen sentences, in the order given: the mean of its subwords."""
        chosen = np.asarray(sentence_numbers, np.int32)
        rows = ranges(tokens.bounds[chosen], tokens.bounds[chosen + 1])
        subwords, owners = self._split(tokens, rows)
        bounds = np.searchsorted(owners, bounds_of(np.diff(tokens.bounds)[chosen]))
        sums = np.zeros((len(rows), self.width), np.float32)
        batches = list(_batches(bounds.tolist()))
        for done, states in enumerate(
            in_threads(partial(self._run, self.subword_vectors(), subwords), batches)
        ):
            add_rows(sums, owners[batches[done].ravel()], states)
            progress("Reading with the encoder", done / len(batches))
        sums /= np.maximum(np.bincount(owners, minlength=len(rows)), 1).astype(np.float32)[:, None]
        return sums

    def subwords(self, words: Sequence[str]) -> tuple[Ints, Ints]:
        """The subwords of all the words, and the bounds of each word's."""
        split = [each.ids for each in self.tokenizer.encode_batch(list(words), add_special_tokens=False)]
        return np.fromiter(chain.from_iterable(split), np.int32), bounds_of([len(ids) for ids in split])

    def _split(self, tokens: Tokens, rows: Ints) -> tuple[Ints, Ints]:
        """The subwords of these tokens, and for each its token's position among them."""
        used, forms = np.unique(tokens.forms[rows], return_inverse=True)
        subwords, bounds = self.subwords([tokens.vocabulary[form] for form in used])
        starts, ends = bounds[forms], bounds[forms + 1]
        if len(subwords):
            glued = tokens.starts[rows] == tokens.ends[rows - 1]
            starts += glued & (ends - starts > 1) & (subwords.take(starts, mode="clip") == self.space)
        return subwords[ranges(starts, ends)], np.repeat(np.arange(len(rows), dtype=np.int32), ends - starts)

    def _run(self, table: Floats, subwords: Ints, places: Ints) -> Floats:
        """The states of the subwords at these places, which have a row for each window."""
        batch = np.pad(subwords[places], ((0, 0), (1, 1)), constant_values=(self.opening, self.closing))
        embeddings = table[batch] + self.position_vectors[: batch.shape[1]]
        (states,) = self.session.run(None, {"embeddings": embeddings})
        return states[:, 1:-1].reshape(-1, self.width)


def _batches(bounds: list[int]) -> Iterator[Ints]:
    """The places of windows of subwords. A batch's windows have one length, so that none needs padding."""
    starts_by_length = defaultdict(list)
    for first, end in pairwise(bounds):
        for start in range(first, end, WINDOW):
            starts_by_length[min(WINDOW, end - start)].append(start)
    for length, starts in starts_by_length.items():
        size = BATCH_SUBWORDS // (length + 2)
        for first in range(0, len(starts), size):
            yield np.add.outer(starts[first : first + size], np.arange(length)).astype(np.int32)
