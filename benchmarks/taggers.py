"""Tagging accuracy on the treebank sentences left out of training, and on text in the style of manuals.

python -m benchmarks.taggers [--data FOLDER]
"""

import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.data import data_parser
from extraction.encoder import Encoder, load_encoder
from extraction.languages import tokenise
from extraction.languages.tagging import SHIPPED, tag
from extraction.languages.tagging.training.treebanks import (
    TREEBANK_NAMES,
    Annotated,
    Word,
    project_tags,
    read_treebanks,
)
from extraction.languages.text import Tag

TECHNICAL = Path(__file__).with_name("technical_tags.txt")
MARKS = {"N": Tag.NOUN, "A": Tag.ADJ, "V": Tag.VERB, "P": Tag.PROPN}


def technical_sentences(code: str) -> list[Annotated]:
    lines = [line.split() for line in TECHNICAL.read_text(encoding="utf-8").splitlines()]
    return [marked_sentence(words) for first, *words in lines if first == code]


def marked_sentence(marked_words: Sequence[str]) -> Annotated:
    text, words = "", []
    for form, _, mark in (word.partition("/") for word in marked_words):
        words.append(Word(len(text), len(text) + len(form), MARKS.get(mark, Tag.X)))
        text += f"{form} "
    return Annotated(text.rstrip(), words)


def accuracy(
    sentences: Sequence[Annotated], code: str, encoder: Encoder | None, among: Sequence[Tag]
) -> float:
    tokens = tokenise([sentence.text for sentence in sentences], code)
    truth = project_tags(sentences, tokens)
    return float(100 * (tag(tokens, encoder) == truth)[np.isin(truth, among)].mean())


def measure(folder: Path, code: str, encoder: Encoder | None) -> dict[str, float]:
    treebank = read_treebanks(folder, code)
    unseen = [sentence for sentence in treebank if sentence.held_out]
    figures = {
        "all tokens": accuracy(unseen, code, encoder, list(Tag)),
        "content words": accuracy(unseen, code, encoder, list(MARKS.values())),
    }
    if code in SHIPPED:
        figures["in manuals"] = accuracy(technical_sentences(code), code, encoder, list(MARKS.values()))
        tokens = tokenise([sentence.text for sentence in treebank] * 20, code)
        start = time.process_time()
        tag(tokens)
        figures["million tokens/s"] = len(tokens.forms) / (time.process_time() - start) / 1e6
    return figures


def main() -> None:
    folder, encoder = data_parser(__doc__).parse_args().data / "treebanks", load_encoder()
    table = {code: measure(folder, code, encoder) for code in (TREEBANK_NAMES if encoder else SHIPPED)}
    print(pd.DataFrame(table).T.round(1).to_string(na_rep=""))


if __name__ == "__main__":
    main()
