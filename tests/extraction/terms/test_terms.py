import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.languages.analysis import analyse
from extraction.terms.acronyms import long_forms
from extraction.terms.dictionary import describe
from extraction.terms.folding import fold
from extraction.terms.spans import Spans, candidate_spans


def entries(code, *sentences):
    text = analyse(sentences, code)
    terms = fold(text, candidate_spans(text))
    return describe(terms, np.arange(terms.count)).assign(frequency=terms.frequencies).set_index("form")


@pytest.mark.parametrize(
    ("code", "sentence", "expected"),
    [
        ("fr", "Ceintures de sécurité : vérifiez leur état.", ["ceinture de sécurité", "vérifier"]),
        (
            "fr",
            "Remplacez les pompes hydrauliques du lève-vitre.",
            ["pompe hydraulique", "hydraulique", "lève-vitre"],
        ),
        ("fr", "Les données sont dans le filtre d'habitacle.", ["données", "filtre d'habitacle"]),
        ("en", "Check the outer front seat belts.", ["outer front seat belt", "seat belt", "belt"]),
        ("en", "CHECK THE SEAT BELTS AND THE ABS", ["seat belt", "ABS"]),
        ("en", "They were convicted of money laundering.", ["money laundering"]),
        ("de", "Prüfen Sie die Dicke der Bremsbeläge.", ["Bremsbelag", "prüfen"]),
        ("de", "Bei einem Ausfall des elektrischen Generators leuchtet sie.", ["elektrischer Generator"]),
        ("nl", "De strafbare feiten zijn ernstig, maar het feit is oud.", ["strafbaar feit"]),
        ("nl", "De remschijven hebben hoge herstelkosten.", ["remschijf", "herstelkosten"]),
        ("nl", "Wij steunen internationale organisaties.", ["internationale organisatie"]),
        ("nl", "Het tweede protocol is het protocol van 1997.", ["tweede protocol"]),
        ("nl", "Het witwassen is een institutionele kwestie.", ["witwassen", "institutioneel"]),
        ("fr", "Les haut-parleurs sont derrière les pare-chocs.", ["haut-parleur", "pare-chocs"]),
        ("fr", "Une bande criminelle craint des représailles.", ["criminel", "représailles"]),
        ("it", "Controllare le cinture di sicurezza.", ["cintura di sicurezza"]),
        ("ja", "燃料ポンプリレーを取り外します。", ["燃料ポンプリレー", "燃料ポンプ", "取り外す"]),
    ],
)
def test_terms_are_written_as_in_a_glossary(code, sentence, expected):
    assert set(expected) <= set(entries(code, sentence).index)


def test_a_gerund_that_the_text_uses_as_a_noun_is_not_cited_as_a_verb():
    found = entries("en", "The laundering of money is a crime.", "They fight money laundering in banks.")
    assert (found.loc["laundering", "frequency"], "launder" in found.index) == (2, False)


def test_variants_fold_into_the_plainest_spelling():
    found = entries("en", "Seat belts save lives.", "Fasten the seat belt.", "The seat-belt is worn.")
    assert found.loc["seat belt", "frequency"] == 3
    assert set(found.loc["seat belt", "variants"]) == {"Seat belts", "seat-belt"}


def test_codes_placeholders_and_addresses_are_no_terms():
    forms = entries(
        "en", "Send part 8K0-615-301 and {name} or %s to help@example.com with getValue and λ for CO2."
    ).index
    assert {"part", "CO2"} <= set(forms)
    assert not {"8K0-615-301", "{name}", "name", "%s", "s", "help@example.com", "getValue", "λ"} & set(forms)


@pytest.mark.parametrize(
    ("code", "sentence", "expected"),
    [
        ("en", "Check the anti-lock braking system (ABS) now.", {"ABS": "anti-lock braking system"}),
        ("fr", "Le FAP (filtre à particules) est plein.", {"FAP": "filtre à particules"}),
        ("de", "Das Antiblockiersystem (ABS) hilft.", {"ABS": "Antiblockiersystem"}),
        ("en", "Press the button (OK) and wait (", {}),
    ],
)
def test_acronyms_are_linked_to_their_long_forms(code, sentence, expected):
    assert long_forms(analyse([sentence], code)) == expected


@settings(derandomize=True, deadline=None)
@given(st.sets(st.tuples(st.integers(0, 12), st.integers(1, 5))))
def test_a_span_is_nested_exactly_when_another_contains_it(places):
    bounds = [(start, start + length) for start, length in places]
    spans = Spans(*np.array(bounds, np.int32).reshape(-1, 2).T)
    expected = [
        any(a <= start and end <= b and (a, b) != (start, end) for a, b in bounds) for start, end in bounds
    ]
    assert spans.nested().tolist() == expected


def test_capitals_get_their_accents_back():
    forms = entries("fr", "CEINTURE DE SECURITE", "Pour votre sécurité.").index
    assert "ceinture de sécurité" in forms


def test_a_russian_adjective_is_cited_in_its_base_form(encoder):
    text = analyse(["Замените тормозные колодки."], "ru", encoder)
    terms = fold(text, candidate_spans(text))
    assert "тормозной" in set(describe(terms, np.arange(terms.count))["form"])
