import pytest

from extraction.evaluation import Matching


@pytest.mark.parametrize(
    ("code", "one", "other"),
    [
        ("en", "Seat belts", "seat-belt"),
        ("en", "the wind turbine", "windturbine"),
        ("en", "tightened", "tighten"),
        ("fr", "pression des pneus", "pression de pneu"),
        ("fr", "ressorts hélicoïdaux", "ressort hélicoïdal"),
        ("fr", "jauge d’huile", "jauge d'huile"),
        ("it", "pastiglie dei freni", "pastiglia del freno"),
        ("nl", "remschijven", "remschijf"),
        ("ja", "ＡＢＳ警告灯", "ABS 警告灯"),
    ],
)
def test_tolerant_matching_joins_the_forms_of_a_term(code, one, other):
    assert Matching.TOLERANT.key(one, code) == Matching.TOLERANT.key(other, code)


@pytest.mark.parametrize(
    ("code", "one", "other"),
    [("en", "brake", "brake pad"), ("en", "vitamin A", "vitamin"), ("en", "C++", "C"), ("fr", "%", "§")],
)
def test_tolerant_matching_keeps_different_terms_apart(code, one, other):
    assert Matching.TOLERANT.key(one, code) != Matching.TOLERANT.key(other, code)


def test_only_loose_matching_guesses_the_singular_of_an_unknown_compound():
    forms = ["evaluatieopdrachten", "evaluatieopdracht"]
    assert len({Matching.LOOSE.key(form, "nl") for form in forms}) == 1
    assert len({Matching.TOLERANT.key(form, "nl") for form in forms}) == 2


def test_exact_matching_forgives_only_how_characters_are_stored():
    key = Matching.EXACT.key
    assert key("e\u0301crou\u00a0d’essieu", "fr") == key("écrou d'essieu", "fr")
    assert len({key(text, "fr") for text in ("écrou", "Écrou", "écrous")}) == 3
