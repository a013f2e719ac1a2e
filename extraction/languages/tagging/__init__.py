"""Parts of speech for every language but Japanese, whose tokeniser tags it."""

from functools import cache
from pathlib import Path

import numpy as np

from extraction.arrays import ranges
from extraction.encoder import DEFAULT_ENCODER, Encoder
from extraction.errors import InputError
from extraction.languages import language
from extraction.languages.tagging.head import Head
from extraction.languages.tagging.perceptron import Described, Perceptron
from extraction.languages.tagging.sampling import instructive_sentences
from extraction.languages.text import Tags, Tokens

MODELS = Path(__file__).with_name("models")
SHIPPED = ("en", "fr", "it", "nl", "de", "es", "pt")
HEAD_ENCODER = DEFAULT_ENCODER.rpartition("/")[2]
ENCODER_LANGUAGES = frozenset(
    """ar bg ca cs da el et fa fi gl gu he hi hr hu hy id ka ko ku lt lv mk mn mr ms my nb no pl ro ru sk sl
    sq sr sv th tr uk ur vi zh""".split()  # noqa: SIM905
)
"""The other languages that the default encoder was trained on."""
UNSEGMENTED = {"my", "th"}
"""Written without spaces, and we have no tokeniser for them."""
TEACHING_TOKENS = 120_000
PUPIL_EPOCHS = 6


def can_tag(code: str, encoder: Encoder | None) -> bool:
    base = language(code).code
    is_known = base in ENCODER_LANGUAGES - UNSEGMENTED
    return has_own_tagger(base) or (is_known and encoder is not None and encoder.name == HEAD_ENCODER)


def has_own_tagger(code: str) -> bool:
    return language(code).code in (*SHIPPED, "ja")


def tag(tokens: Tokens, encoder: Encoder | None = None) -> Tags:
    code = language(tokens.language).code
    if code in SHIPPED:
        return _shipped_tagger(code).tag(Described.of(tokens, code))
    if encoder and can_tag(code, encoder):
        return tag_through_encoder(tokens, encoder)
    cause = (
        f"Tagging “{code}” needs the default encoder, which is not in use."
        if code in ENCODER_LANGUAGES - UNSEGMENTED
        else f"There is no tagger for “{code}”."
    )
    raise InputError(f"{cause} Use the method “auto”, which can do without one.")


def tag_through_encoder(tokens: Tokens, encoder: Encoder, budget: int = TEACHING_TOKENS) -> Tags:
    """The encoder reads up to `budget` tokens, and a perceptron that learns from those tags the rest."""
    sample = instructive_sentences(tokens, budget)
    read = ranges(tokens.bounds[sample], tokens.bounds[sample + 1])
    tags = np.zeros(len(tokens.forms), np.uint8)
    for batch in np.array_split(sample, len(read) // 20_000 + 1):
        batch_tokens = ranges(tokens.bounds[batch], tokens.bounds[batch + 1])
        tags[batch_tokens] = _head().log_probabilities(encoder.embed(tokens, batch)).argmax(axis=1)
    if len(read) == len(tags):
        return tags
    text = Described.of(tokens, language(tokens.language).code)
    lessons = np.random.default_rng(0).permutation(np.tile(sample.astype(np.int64), PUPIL_EPOCHS))
    guesses = Perceptron.train(text, tags, lessons).tag(text)
    guesses[read] = tags[read]
    return guesses


@cache
def _shipped_tagger(code: str) -> Perceptron:
    return Perceptron.load(MODELS / f"{code}.npz")


@cache
def _head() -> Head:
    return Head.load(MODELS / "head.npz")
