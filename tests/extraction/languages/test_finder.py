import pytest

from extraction.languages import finder
from extraction.languages.finder import find_terms


def found(terms, sentences, code):
    hits = find_terms(terms, sentences, code)
    return [(terms[hit.term], sentences[hit.sentence][hit.start : hit.end]) for hit in hits.itertuples()]


@pytest.mark.parametrize(
    ("code", "term", "sentence", "expected"),
    [
        ("en", "seat belt", "Seat belts, seat-belt, the seatbelt.", ["Seat belts", "seat-belt", "seatbelt"]),
        ("en", "seat belt", "Adjust the seat, belt up.", []),
        ("en", "pad", "A padlock.", []),
        ("en", "vitamin A", "Vitamin C and vitamin A.", ["vitamin A"]),
        ("en", "input/output", "The input/output port.", ["input/output"]),
        ("fr", "déposer", "Déposez la roue.", ["Déposez"]),
        ("fr", "filtre à air", "Les filtres à air.", ["filtres à air"]),
        ("fr", "niveau d’huile", "Le niveau de l'huile.", ["niveau de l'huile"]),
        ("ja", "ブレーキパッド", "摩耗したブレーキパッドを交換する。", ["ブレーキパッド"]),
        ("ja", "締め付ける", "ボルトを締め付けます。", ["締め付け"]),
        ("ja", "京都", "東京に行く。", []),
    ],
)
def test_a_term_is_found_in_its_other_forms_only(code, term, sentence, expected):
    assert [text for _, text in found([term], [sentence], code)] == expected


def test_nested_terms_and_repeated_ones_are_all_found():
    assert found(["brake pad", "brake", "Brake"], ["A brake pad."], "en") == [
        ("brake", "brake"),
        ("Brake", "brake"),
        ("brake pad", "brake pad"),
    ]


def test_a_term_does_not_run_across_sentences():
    assert found(["brake pad"], ["brake", "pad"], "en") == []


def test_positions_count_from_the_first_block():
    sentences = ["No."] * finder.BLOCK + ["A pad."]
    assert find_terms(["pad"], sentences, "en")["sentence"].tolist() == [finder.BLOCK]


@pytest.mark.parametrize(
    ("terms", "sentences"), [([], ["A pad."]), (["pad"], []), (["", "-"], ["A - b", ""])]
)
def test_nothing_to_find(terms, sentences):
    assert found(terms, sentences, "en") == []
