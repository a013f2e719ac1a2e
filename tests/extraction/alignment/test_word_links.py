import itertools
import random

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from extraction.alignment.words import LONGEST_PIECE, align_words
from extraction.alignment.words.decision import by_sentence, decide
from extraction.alignment.words.hmm import JUMPS, REACH, posteriors
from extraction.languages.tokeniser import pretokenised


def test_posteriors_equal_the_sum_over_every_path():
    rng = np.random.default_rng(0)
    words, origins = 3, 10
    odds, unlinked = rng.random((words, origins), np.float32), rng.random(words, np.float32)
    jumps, kinds = rng.random((2, JUMPS), np.float32), np.array([0, 1, 0], np.int32)
    expected = np.zeros((words, origins + 1))
    for path in itertools.product([*range(origins), None], repeat=words):
        weight, position = 1.0, -1
        for word, origin in enumerate(path):
            if origin is None:
                weight *= unlinked[word]
                continue
            row, step = jumps[kinds[word]], REACH + position - origin
            weight *= odds[word, origin] * (row[-1] / origins + (row[step] if 0 <= step < JUMPS - 1 else 0))
            position = origin
        expected[range(words), [origins if origin is None else origin for origin in path]] += weight
    expected /= expected.sum(axis=1, keepdims=True)
    found = posteriors(odds, unlinked, kinds, jumps, np.zeros_like(jumps), True)
    np.testing.assert_allclose(found, expected[:, :-1], rtol=1e-4)


def cipher(sentences, length):
    """A made-up language pair whose words share no spelling, and swap places two by two."""
    rng = random.Random(0)
    rows = [rng.sample(range(60), length) for _ in range(sentences)]
    order = [place ^ 1 for place in range(length)]
    source = [" ".join(chr(0x4E00 + word) for word in row) for row in rows]
    target = [" ".join(str(1000 + 37 * row[place]) for place in order) for row in rows]
    return source, target, list(enumerate(order))


def links_of(source, target):
    sides = pretokenised(source, "sw"), pretokenised(target, "so")
    return by_sentence(*sides, *decide(*sides, align_words(*sides)))


def test_a_planted_dictionary_is_learnt_from_the_text_alone():
    source, target, expected = cipher(200, 6)
    assert links_of(source, target) == [expected] * 200


def test_an_overlong_pair_is_aligned_in_pieces():
    source, target, _ = cipher(200, 6)
    found = links_of([*source, " ".join(source)], [*target, " ".join(target)])[-1]
    assert len(source) * 6 > 2 * LONGEST_PIECE
    assert len({(i, j) for i, j in found if j == i ^ 1}) > 0.95 * 1200


def align(tmp_path, text):
    (tmp_path / "pairs.txt").write_text(text, encoding="utf-8")
    output = tmp_path / "links.txt"
    call_command("align", tmp_path / "pairs.txt", source="en", target="fr", output=output, verbosity=0)
    return output.read_text().splitlines()


def test_the_command_writes_a_line_of_links_for_each_line(tmp_path, encoder):
    lines = "the red car stops . ||| la voiture rouge freine .\n\nalone |||\n"
    assert align(tmp_path, lines) == ["0-0 1-2 2-1 3-3 4-4", "", ""]


@pytest.mark.parametrize(("text", "cause"), [("a ||| b\nno bars\n", "line 2"), ("\n", "no sentence pairs")])
def test_the_command_names_what_is_wrong(tmp_path, text, cause):
    with pytest.raises(CommandError, match=cause):
        align(tmp_path, text)
    assert not (tmp_path / "links.txt").exists()
