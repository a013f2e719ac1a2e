import numpy as np
import pytest

from extraction.arrays import unit_rows
from extraction.encoder import FILES, load_encoder
from extraction.encoder.reading import richest_sentences
from extraction.errors import InputError
from extraction.languages import tokenise


@pytest.mark.parametrize(
    ("code", "sentence", "word"),
    [("fr", "Le moteur a besoin d'huile.", "huile"), ("ja", "エンジンには油が必要です。", "油")],
)
def test_a_word_lies_closest_to_its_translation(encoder, code, sentence, word):
    english, other = tokenise(["The engine needs oil."], "en"), tokenise([sentence], code)
    cosines = unit_rows(encoder.embed(other, [0])) @ unit_rows(encoder.embed(english, [0]))[3]
    assert other.words(0)[cosines.argmax()] == word


def test_every_token_of_long_and_empty_sentences_gets_its_own_row(encoder):
    tokens = tokenise(["brake " * 700 + "cat", "", "cat"], "en")
    vectors = unit_rows(encoder.embed(tokens, [2, 1, 0]))
    assert len(vectors) == 702
    assert (vectors[1:] @ vectors[0]).argmax() == 700
    assert len(encoder.embed(tokens, [1])) == 0


def test_of_a_large_text_the_sentences_with_new_words_are_read():
    tokens = tokenise(["the pump leaks oil"] * 50 + ["the valve seals badly"] * 50, "en")
    chosen = richest_sentences([tokens], budget=8)
    assert np.sort(chosen // 50).tolist() == [0, 1]


def test_the_encoder_can_be_switched_off(monkeypatch):
    monkeypatch.setenv("TERMREVIEW_ENCODER", "off")
    assert load_encoder() is None


@pytest.mark.parametrize(("files", "cause"), [((), "has no config.json"), (FILES, "cannot be loaded")])
def test_a_folder_without_a_model_is_named(monkeypatch, tmp_path, files, cause):
    for name in files:
        (tmp_path / name).write_text("{}")
    monkeypatch.setenv("TERMREVIEW_ENCODER", str(tmp_path))
    with pytest.raises(InputError, match=cause):
        load_encoder()
