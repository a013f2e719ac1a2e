"""A slow, accurate teacher tags manuals, and the perceptron learns from those and from the treebanks."""

from collections.abc import Sequence

import numpy as np

from extraction.arrays import Floats
from extraction.encoder import Encoder
from extraction.languages import tokenise
from extraction.languages.tagging.head import Head
from extraction.languages.tagging.perceptron import Described, Perceptron
from extraction.languages.tagging.sampling import instructive_sentences
from extraction.languages.tagging.training.network import train_head
from extraction.languages.tagging.training.treebanks import Annotated, Word, project_tags
from extraction.languages.tagging.training.variants import variants_of
from extraction.languages.text import Tag

HEAD_TOKENS = {"en": 80_000}
"""The English bank alone has many imperatives, from which a head learns them for every language."""
USUAL_HEAD_TOKENS = 40_000
TREEBANK_EPOCHS, TAUGHT_EPOCHS = 14, 7
TRUST_IN_HEAD = 12.0


def fit_head(treebanks: dict[str, list[Annotated]], encoder: Encoder) -> Head:
    vectors, tags = [], []
    for code, sentences in treebanks.items():
        tokens = tokenise([sentence.text for sentence in sentences], code)
        chosen = instructive_sentences(tokens, HEAD_TOKENS.get(code, USUAL_HEAD_TOKENS))
        vectors.append(encoder.embed(tokens, chosen).astype(np.float16))
        tags.append(project_tags(sentences, tokens)[np.isin(tokens.sentence_of, chosen)])
    return train_head(np.concatenate(vectors), np.concatenate(tags))


def fit_perceptron(code: str, treebank: Sequence[Annotated], taught: Sequence[Annotated] = ()) -> Perceptron:
    trusted = [*treebank, *variants_of(treebank)]
    sentences = [*trusted, *taught, *variants_of(taught)]
    tokens = tokenise([sentence.text for sentence in sentences], code)
    epochs = np.where(np.arange(len(sentences)) < len(trusted), TREEBANK_EPOCHS, TAUGHT_EPOCHS)
    lessons = np.random.default_rng(0).permutation(np.repeat(np.arange(len(sentences)), epochs))
    return Perceptron.train(Described.of(tokens, code), project_tags(sentences, tokens), lessons)


def teach(code: str, sentences: Sequence[str], tagger: Perceptron, head_opinion: Floats) -> list[Annotated]:
    """Tag with both: the perceptron knows the language's endings, and the head knows what the words mean."""
    tokens = tokenise(sentences, code)
    tags = tagger.tag(Described.of(tokens, code), TRUST_IN_HEAD * head_opinion)
    words = list(map(Word, tokens.starts.tolist(), tokens.ends.tolist(), map(Tag, tags.tolist())))
    return [
        Annotated(sentence, words[start:end])
        for sentence, start, end in zip(sentences, tokens.bounds, tokens.bounds[1:], strict=False)
    ]
