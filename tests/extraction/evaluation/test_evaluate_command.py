import csv
import io
import json
import random
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from extraction.languages import language

SHARED = Path(__file__).parents[4] / "shared"


def evaluate(result, gold, *options):
    output = io.StringIO()
    call_command("evaluate", result, "--gold", gold, *options, stdout=output, verbosity=0)
    return output.getvalue()


def singular(term, code):
    return " ".join(map(language(code).singular, term.lower().split()))


@pytest.fixture
def score(tmp_path):
    result, gold = tmp_path / "result.tsv", tmp_path / "gold.csv"
    rows = ["freins\tbrakes\t1", "année\tyear\t1", "capot\tbonnet\t0"]
    result.write_text("\n".join(["source\ttarget\tshortlisted", *rows]), encoding="utf-8")
    gold.write_text("en;fr\nbrake;frein\nbonnet;capot\njack;cric\nengine;moteur\n", encoding="utf-8")
    return lambda *options: evaluate(result, gold, "--source", "fr", *options)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--target", "en"], [50, 25, 33.33]),
        (["--target", "en", "--cutoff", "3"], [66.67, 50, 57.14]),
        (["--target", "en", "--matching", "exact"], [0, 0, 0]),
        (["--target", "en", "--partial"], [None, 25, None]),
        ([], [50, 25, 33.33]),
    ],
)
def test_json_has_precision_recall_and_f1_in_percent(score, options, expected):
    figures = json.loads(score("--json", *options))
    assert [figures["precision"], figures["recall"], figures["f1"]] == expected


def test_the_text_says_what_is_undefined(score):
    lines = [line.split() for line in score("--target", "en", "--partial").splitlines()]
    assert lines[1] == ["Overall", "undefined", "25.0", "undefined", "1", "2", "4"]
    assert ["Signature:", "gold:", "coverage", "partial"] in lines


def test_a_corpus_sets_aside_the_gold_that_it_lacks(score, tmp_path):
    corpus = tmp_path / "corpus.tsv"
    corpus.write_text(
        "fr\ten\nLe frein est sous le capot.\tThe brake is under the bonnet.\n", encoding="utf-8"
    )
    figures = json.loads(score("--target", "en", "--json", "--corpus", corpus))
    assert (figures["recall"], figures["gold_not_in_corpus"], figures["by_frequency"]["1"]["expected"]) == (
        50,
        2,
        2,
    )


def test_bad_input_gets_a_sentence(score, tmp_path):
    with pytest.raises(CommandError, match="1 or more"):
        score("--cutoff", "0")
    with pytest.raises(CommandError, match=r"missing\.tsv"):
        evaluate(tmp_path / "missing.tsv", tmp_path / "gold.csv", "--source", "fr")


@pytest.mark.skipif(not SHARED.exists(), reason="needs ../shared")
@pytest.mark.parametrize("name", ["corruption-fr-en", "corruption-fr-nl", "acter-wind-fr"])
def test_the_default_matching_agrees_with_the_reference_scorer(tmp_path, name):
    gold, result = SHARED / "data" / name / "gold.tsv", tmp_path / "result.tsv"
    with gold.open(encoding="utf-8", newline="") as file:
        codes, *entries = csv.reader(file, delimiter="\t")
    # Half of the gold, among its first words, which are near misses.
    rng = random.Random(0)
    rows = rng.sample(entries, len(entries) // 2) + [
        [term.split()[0] for term in entry] for entry in entries[::2]
    ]
    # The product writes singulars, where the gold keeps whatever form the text had.
    rows = [[singular(term, code) for term, code in zip(row, codes, strict=True)] for row in rows]
    rng.shuffle(rows)
    with result.open("w", encoding="utf-8", newline="") as file:
        header = [*["source", "target"][: len(codes)], "shortlisted"]
        csv.writer(file, delimiter="\t").writerows(
            [header, *([*row, int(n < 600)] for n, row in enumerate(rows))]
        )
    languages = [word for pair in zip(["--source", "--target"], codes, strict=False) for word in pair]
    ours = json.loads(evaluate(result, gold, "--json", *languages))
    theirs = json.loads(
        subprocess.check_output([sys.executable, SHARED / "tools/score.py", "terms", gold, result])
    )
    names = {"ap": "average_precision", "p_at_500": "precision_at_500", "first": "first_translation"}
    for figure in {"precision", "recall", "f1", "found", *names} & theirs.keys():
        assert ours[names.get(figure, figure)] == pytest.approx(theirs[figure], abs=3)
