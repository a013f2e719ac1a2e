import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.comparable.spelling import likeness, skeleton
from extraction.languages.sounds import sounds

FIRST = np.zeros(1, np.int32)


@pytest.mark.parametrize(
    ("text", "code", "english"),
    [
        ("京都", "ja", "Kyōto"),
        ("神社", "ja", "jinja"),
        ("新橋", "ja", "Shimbashi"),
        ("抹茶", "ja", "maccha"),
        ("将軍", "ja", "shogun"),
        ("織田信長", "ja", "Oda Nobunaga"),
        ("ротор", "ru", "rotor"),
        ("elektrode", "nl", "electrode"),
        ("hydro-électrique", "fr", "hydroelectrike"),
        ("北京", "zh", "Beijing"),
    ],
)
def test_borrowed_words_sound_alike(text, code, english):
    assert sounds([text], code) == sounds([english], "en") != [""]


def test_every_text_gets_a_sound_and_numbers_keep_their_digits():
    assert sounds(["", "…", "1100", "a\nb"], "en") == ["", "", "1100", "ab"]
    assert sounds([], "ja") == []


def test_a_loan_in_katakana_keeps_its_consonants():
    assert skeleton(*sounds(["ケーブル"], "ja")) == skeleton(*sounds(["cable"], "en")) == "kbr"


def common_subsequence(left, right):
    row = [0] * (len(right) + 1)
    for letter in left:
        above, row = row, [0]
        for place, other in enumerate(right):
            row.append(above[place] + 1 if letter == other else max(row[-1], above[place + 1]))
    return row[-1]


@settings(derandomize=True, deadline=None)
@given(st.text("abc1", max_size=63), st.text("abc1", max_size=63))
def test_likeness_agrees_with_the_textbook_algorithm(left, right):
    expected = common_subsequence(left, right) / (max(len(left), len(right)) + 1)
    assert likeness([left], [right], FIRST, FIRST)[0] == pytest.approx(expected)
