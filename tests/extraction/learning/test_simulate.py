import csv
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from extraction.evaluation import compare, read_gold

SAMPLE = Path(__file__).parents[3] / "termreview/sample/data"

pytestmark = pytest.mark.usefixtures("no_encoder")


def simulate(output, decisions):
    options = {"source": "fr", "target": "en", "gold": SAMPLE / "gold.tsv", "decisions": decisions}
    call_command("simulate", SAMPLE / "corpus.tsv", output=output, verbosity=0, **options)


def test_each_decision_is_a_row_that_says_what_the_gold_says(tmp_path):
    simulate(tmp_path / "shown.tsv", 120)
    rows = list(csv.DictReader((tmp_path / "shown.tsv").read_text("utf-8-sig").splitlines(), delimiter="\t"))
    assert len(rows) == len({row["source"] for row in rows}) == 120
    gold = read_gold(SAMPLE / "gold.tsv", "fr", "en")
    for answer, precision in (("1", 100), ("0", 0)):
        pairs = [(row["source"], row["target"]) for row in rows if row["accepted"] == answer]
        assert compare(pairs, gold).scores().precision == precision


def test_no_decisions_is_refused(tmp_path):
    with pytest.raises(CommandError, match="1 or more"):
        simulate(tmp_path / "shown.tsv", 0)
