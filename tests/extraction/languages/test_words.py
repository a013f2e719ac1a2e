import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.formats import clean
from extraction.languages import split_sentences, term_key, tokenise
from extraction.languages.compounds import split_compounds


@pytest.mark.parametrize(
    ("code", "sentence", "expected"),
    [
        ("fr", "L'huile d'aujourd'hui, jusqu'à 1,5 l.", "L' huile d' aujourd'hui , jusqu' à 1,5 l ."),
        ("fr", "Renommez-le au rendez-vous du lève-vitre", "Renommez -le au rendez-vous du lève-vitre"),
        ("it", "Il livello dell'olio", "Il livello dell' olio"),
        ("en", "The driver's seat-belts (e.g. in the U.S.)", "The driver 's seat-belts ( e.g. in the U.S. )"),
        (
            "en",
            "Save %s as {0} in C++ or C#, at https://a.b/c.",
            "Save %s as {0} in C++ or C# , at https://a.b/c .",
        ),
        ("nl", "De auto's van R&D", "De auto's van R&D"),
        ("ja", "ABS 警告灯を点検します。", "ABS 警告 灯 を 点検 し ます 。"),
        ("zh", "请检查ABS系统。", "请 检查 ABS 系统 。"),
        ("hi", "ब्रेक पैड बदलें।", "ब्रेक पैड बदलें ।"),
    ],
)
def test_tokens(code, sentence, expected):
    assert tokenise([sentence], code).words(0) == expected.split()


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(
        st.text(st.sampled_from("al'd -.é1%{}検査を𠮷 ") | st.characters(codec="utf-8"), max_size=25),
        max_size=4,
    ),
    st.sampled_from(["fr", "en", "ja", "zh", "sw"]),
)
def test_offsets_point_at_the_tokens_and_lose_no_character(texts, code):
    sentences = [clean(text) for text in texts]
    tokens = tokenise(sentences, code)
    for number, sentence in enumerate(sentences):
        places = range(tokens.bounds[number], tokens.bounds[number + 1])
        assert [sentence[tokens.starts[place] : tokens.ends[place]] for place in places] == tokens.words(
            number
        )
        assert "".join(tokens.words(number)) == sentence.replace(" ", "")


@pytest.mark.parametrize(
    ("code", "one", "other"),
    [
        ("en", "Seat belts", "seat-belt"),
        ("en-GB", "anti-corruption policies", "anticorruption policy"),
        ("en", "ECUs", "ECU"),
        ("fr", "blanchiment de l'argent", "blanchiment d’argent"),
        ("fr", "travaux publics", "travail public"),
        ("fr", "vitres", "vitre"),
        ("it", "cinture di sicurezza", "cintura di sicurezza"),
        ("nl", "strafbare feiten", "strafbaar feit"),
        ("nl", "windturbinebladen", "windturbineblad"),
        ("de", "hydraulischen Bremsbelägen", "hydraulischer Bremsbelag"),
        ("ja", "ＡＢＳ装置", "ABS 装置"),
    ],
)
def test_spellings_of_one_term_share_a_key(code, one, other):
    assert term_key(one, code) == term_key(other, code)


@pytest.mark.parametrize(
    ("code", "one", "other"),
    [
        ("en", "braking", "brake"),
        ("en", "vitamin A", "vitamin"),
        ("en", "C++", "C"),
        ("en", "1-2", "12"),
        ("en", "GPS", "GP"),
        ("fr", "pays", "pay"),
        ("fr", "éolienne", "éolien"),
        ("it", "porta", "porto"),
        ("nl", "gegevens", "geven"),
        ("de", "Kühler", "kühl"),
    ],
)
def test_different_terms_keep_apart(code, one, other):
    assert term_key(one, code) != term_key(other, code)


@pytest.mark.parametrize(
    ("code", "sentences", "gap"),
    [
        (
            "en",
            ["1. Mr. Smith left (see Fig. 3).", 'He said "Go."', "Then J. Doe came!", "It cost 1.5 m."],
            " ",
        ),
        ("fr", ["Voir l'art. 5 du code.", "« Pourquoi ? »", "Écoutez."], " "),
        ("ja", ["これは「本。」です。", "次へ。"], ""),
    ],
)
def test_sentences(code, sentences, gap):
    assert split_sentences([gap.join(sentences)], code) == sentences


@pytest.mark.parametrize(
    ("code", "sentence", "parts", "owners"),
    [
        (
            "nl",
            "de bandenspanning en de verordening",
            "de band spanning en de verordening",
            [0, 1, 1, 2, 3, 4],
        ),
        ("de", "der Sicherheitsgurt", "der Sicherheit Gurt", [0, 1, 1]),
        ("en", "the gearbox", "the gearbox", [0, 1]),
    ],
)
def test_compounds_come_apart_where_they_are_the_rule(code, sentence, parts, owners):
    split = split_compounds(tokenise([sentence], code))
    assert (split.tokens.words(0), split.owners.tolist()) == (parts.split(), owners)
