import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.errors import InputError
from extraction.formats import Request, clean, language_name, normalise_code
from extraction.formats.codes import code_for
from extraction.formats.identify import check_languages

FRENCH = [
    "Vérifiez que la ceinture est bien attachée avant de partir avec les enfants.",
    "Si le témoin reste allumé, il faut arrêter le moteur et appeler un garage qui peut vous aider.",
]
ENGLISH = [
    "Check that the belt is fastened before you leave with the children.",
    "If the light stays on, stop the engine and call a garage which can help you.",
]
DUTCH = [
    "Controleer of de gordel goed vast zit voordat u met de kinderen gaat rijden.",
    "Als het lampje blijft branden, moet u de motor uit zetten en een garage bellen die u kan helpen.",
]
JAPANESE = [
    "出発する前に、シートベルトが正しく締められていることを確認してください。警告灯が消えない場合は停車します。"
]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (" l’e\u0301tat\u00a0du\u202ffrein \t\n", "l'état du frein"),
        ("Brems\u00adbe\u200blag\ufeff", "Bremsbelag"),
        ("R\x01&D\x0bavant", "R&D avant"),
        ("pare\u2011brise", "pare-brise"),
        ("می\u200cخواهم m²", "می\u200cخواهم m²"),
    ],
)
def test_clean(text, expected):
    assert clean(text) == expected


@settings(derandomize=True, deadline=None)
@given(st.text())
def test_clean_text_stays_as_it_is(text):
    cleaned = clean(text)
    assert clean(cleaned) == cleaned == " ".join(cleaned.split())
    assert "Cc" not in map(unicodedata.category, cleaned)


@pytest.mark.parametrize(
    ("label", "code"),
    [
        ("FR", "fr"),
        ("pt_br", "pt-BR"),
        ("deu", "de"),
        ("JP", "ja"),
        ("Français", "fr"),
        ("anglais", "en"),
        ("英語", "en"),
        ("English (UK)", "en-GB"),
        ("English_United_States", "en-US"),
        ("Chinese (Simplified)", "zh-Hans"),
        ("car", None),
        ("French fries", None),
    ],
)
def test_labels_name_languages(label, code):
    assert code_for(label) == code


def test_codes_are_checked_and_named():
    assert language_name(normalise_code("FR_ca")) == "French (Canada)"
    with pytest.raises(InputError, match="“french” is not a language code"):
        Request("french")
    with pytest.raises(InputError, match="must differ"):
        Request("fr", ["FR"])


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ({"fr": ENGLISH, "en": FRENCH}, "swapped"),
        ({"ja": ENGLISH, "en": JAPANESE}, "swapped"),
        ({"fr": ["seat belt", "wheel", "brake"], "en": ["ceinture", "roue", "frein"]}, "swapped"),
        ({"fr": DUTCH, "en": ENGLISH}, "given as French .* looks like Dutch"),
        ({"fr": JAPANESE}, "looks like Japanese"),
        ({"ru": ENGLISH}, "given as Russian"),
    ],
)
def test_the_wrong_language_is_named(texts, cause):
    with pytest.raises(InputError, match=cause):
        check_languages(texts, "manual.tmx")


@pytest.mark.parametrize(
    "texts",
    [
        {"fr": FRENCH, "en": ENGLISH, "nl": DUTCH, "ja": JAPANESE},
        {"fr": FRENCH + ENGLISH, "en": ENGLISH},
        {
            "nl": ["cruise control", "airbag", "software update", "dashboard"],
            "en": ["speed control", "air bag"],
        },
        {"en-GB": ENGLISH, "en-US": ENGLISH},
        {"af": ["Maak seker dat die gordel vas is voor jy met die kinders ry, want dit is nie veilig nie."]},
        {"sr": ["Pre polaska proverite da li je sigurnosni pojas pravilno vezan i zategnut."]},
        {"ja": ["ABS", "ECU"], "en": []},
    ],
)
def test_doubtful_text_is_accepted(texts):
    assert check_languages(texts, "manual.tmx") is None
