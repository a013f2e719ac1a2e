from itertools import pairwise

import pytest

from extraction.languages.analysis import analyse
from extraction.languages.chunking import chunk
from extraction.languages.text import Tag


def chunked(sentences, code):
    text = analyse(sentences, code)
    words = [text.vocabulary[form] for form in text.forms]
    text.tags[[word == "avant" for word in words]] = Tag.ADJ  # As in the paper; our tagger sees an adverb.
    return " | ".join(" ".join(words[start:end]) for start, end in pairwise(chunk(text).bounds))


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("fr", "Soulever impérativement | par les roues avant | ."),
        ("it", "Sollevare tassativamente | dalle ruote anteriori | ."),
        ("en", "It | is | imperative | that | the vehicle | is raised | by the front wheels | ."),
        ("nl", "Til | de wagen | altijd | op | bij de voorwielen | ."),
    ],
)
def test_the_examples_of_the_texsis_paper(code, expected):
    assert chunked([expected.replace(" |", "")], code) == expected


def test_japanese_particles_close_their_phrase():
    assert chunked(["車両の制動装置を外します。"], "ja") == "車両 の | 制動 装置 を | 外し ます | 。"


def test_a_chunk_never_crosses_sentences():
    assert (
        chunked(["the brake", "", "the oil", "filter housing"], "en")
        == "the brake | the oil | filter housing"
    )
