import csv
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from django.core.management import CommandError, call_command

from extraction.api import InputError, extract, extract_corpus, read_corpus
from extraction.corpus import MonolingualCorpus, ParallelCorpus, Side
from extraction.evaluation import compare, read_gold
from extraction.languages import term_key
from extraction.ranking.model import shortlist
from tests.fixtures.files import SHARED, needs_shared

SAMPLE = Path(__file__).parents[3] / "termreview/sample/data"


@cache
def sample(source, target):
    corpus = read_corpus([SAMPLE / "corpus.tsv"], source, target)
    return corpus, extract_corpus(corpus)


def first_translations(extraction):
    return extraction.candidates.drop_duplicates("source").set_index("source")["target"]


def scores(extraction, source, target):
    return compare(extraction.candidates, read_gold(SAMPLE / "gold.tsv", source, target)).scores()


@pytest.mark.parametrize(
    ("source", "target", "term", "translation"),
    [
        ("fr", "en", "ceinture de sécurité", "seat belt"),
        ("fr", "nl", "pompe à huile", "oliepomp"),
        ("fr", "it", "pédale de frein", "pedale del freno"),
        ("ja", "en", "燃料ポンプリレー", "fuel pump relay"),
        ("nl", "en", "oliefilter", "oil filter"),
    ],
)
def test_the_sample_gives_its_terms_and_their_translations(encoder, source, target, term, translation):
    _, extraction = sample(source, target)
    assert first_translations(extraction)[term] == translation
    found = scores(extraction, source, target)
    assert found.f1 > 50
    assert found.first_translation > 75


def test_contexts_point_at_the_pair_in_one_segment(encoder):
    corpus, extraction = sample("fr", "en")
    nouns = extraction.candidates.query("part_of_speech == 'noun'").head(100)
    contexts = extraction.contexts.join(nouns, on="candidate", how="inner")
    assert set(extraction.contexts["candidate"]) == set(extraction.candidates.index)
    assert (contexts["source_sentence"] == contexts["target_sentence"]).all()
    marked = [
        corpus.source.sentences[c.source_sentence][c.source_start : c.source_end]
        for c in contexts.itertuples()
    ]
    assert np.mean([term_key(text, "fr") for text in marked] == contexts["source_key"]) > 0.97


def test_the_same_input_gives_the_same_output():
    corpus, extraction = sample("fr", "en")
    pd.testing.assert_frame_equal(extract_corpus(corpus).candidates, extraction.candidates)


def test_boilerplate_counts_once_and_contexts_still_point_into_the_whole_corpus():
    corpus, _ = sample("fr", "en")

    def with_notices(count):
        sources = [f"Mentions légales, page {page}." for page in range(count)]
        targets = [f"Legal notice, page {page}." for page in range(count)]
        return ParallelCorpus(
            Side("fr", [*sources, *corpus.source.sentences]), Side("en", [*targets, *corpus.target.sentences])
        )

    once, often = extract_corpus(with_notices(1)), extract_corpus(with_notices(1000))
    pd.testing.assert_frame_equal(once.candidates, often.candidates)
    shifts = often.contexts["source_sentence"] - once.contexts["source_sentence"]
    assert set(shifts[once.contexts["source_sentence"] > 0]) == {999}


def test_without_the_encoder_it_still_extracts_and_says_so(monkeypatch):
    monkeypatch.setenv("TERMREVIEW_ENCODER", "off")
    extraction = extract(SAMPLE / "corpus.tsv", source="fr", target="en")
    assert "no encoder" in extraction.evidence
    assert scores(extraction, "fr", "en").f1 > 35


def test_known_pairs_raise_the_terms_of_their_field(encoder):
    corpus, plain = sample("fr", "en")
    known = [("batterie", "battery"), ("fusible", "fuse"), ("connecteur", "connector"), ("borne", "terminal")]

    def rank(extraction):
        return extraction.candidates["source"].tolist().index("câble")

    assert rank(extract_corpus(corpus, known_pairs=known)) < rank(plain)


def test_a_name_that_is_merely_copied_ranks_below_a_rare_word_that_is_translated(encoder):
    corpus, _ = sample("fr", "en")
    french = [
        f"{verb} le {noun} du moteur."
        for verb in ("Vérifiez", "Démontez")
        for noun in ("obdctl", "solénoïde")
    ]
    english = [
        f"{verb} the engine {noun}." for verb in ("Check", "Remove") for noun in ("obdctl", "solenoid")
    ]
    sides = Side("fr", [*corpus.source.sentences, *french]), Side("en", [*corpus.target.sentences, *english])
    table = extract_corpus(ParallelCorpus(*sides)).table().drop_duplicates("source").set_index("source")
    assert table.loc[["solénoïde", "obdctl"], "shortlisted"].tolist() == [1, 0]


def test_one_language_alone(encoder):
    extraction = extract(SAMPLE / "corpus.tsv", source="en")
    assert {"brake fluid", "engine"} <= set(extraction.table().query("shortlisted == 1")["source"])
    assert set(extraction.candidates["target"]) == {""}


def test_a_language_without_a_tagger_falls_back_to_statistics():
    corpus, _ = sample("it", "en")
    extraction = extract_corpus(ParallelCorpus(Side("sw", corpus.source.sentences), corpus.target))
    assert "repeated word sequences" in extraction.evidence
    assert first_translations(extraction)["batteria"] == "battery"


@pytest.mark.parametrize("encoder_setting", ["", "off"])
@pytest.mark.parametrize(
    ("sources", "targets"),
    [(["frein"], ["brake"]), (["?"], ["!"]), (["et", ""], ["", "and"]), (["Le frein."], ["42"])],
)
def test_next_to_no_text_is_no_error(monkeypatch, encoder_setting, sources, targets):
    monkeypatch.setenv("TERMREVIEW_ENCODER", encoder_setting)
    for corpus in (
        ParallelCorpus(Side("fr", sources), Side("en", targets)),
        MonolingualCorpus(Side("fr", sources)),
    ):
        extraction = extract_corpus(corpus)
        assert set(extraction.candidates["source"]) <= {"frein"}
        assert len(extraction.features) == len(extraction.candidates)


def test_raising_from_progress_cancels():
    def cancel(stage, done):
        if done > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        extract_corpus(sample("fr", "en")[0], progress=cancel)


def test_the_shortlist_maximises_the_expected_f1():
    assert shortlist(np.array([0.1, 0.9, 0.5, 0.05, 0.8])).tolist() == [False, True, True, False, True]


def test_the_command_writes_the_ranked_table(tmp_path):
    output = tmp_path / "out.tsv"
    call_command("extract", SAMPLE / "corpus.tsv", source="FR", target="en", output=output, verbosity=0)
    header, *rows = csv.reader(output.read_text(encoding="utf-8").splitlines(), delimiter="\t")
    assert header == ["source", "target", "score", "frequency", "shortlisted"]
    assert [row[0] for row in rows] == sample("fr", "en")[1].candidates["source"].tolist()
    assert [row[4] for row in rows] == sorted((row[4] for row in rows), reverse=True)


def test_translated_documents_are_paired_and_aligned(tmp_path):
    corpus, _ = sample("fr", "en")
    for side in (corpus.source, corpus.target):
        (tmp_path / side.language).mkdir()
        for part in range(2):
            prose = " ".join(sentence.rstrip(".") + "." for sentence in side.sentences[part::2])
            (tmp_path / side.language / f"part{part}.txt").write_text(prose, encoding="utf-8")
    extraction = extract(tmp_path / "fr", tmp_path / "en", source="fr", target="en")
    assert first_translations(extraction)["liquide de frein"] == "brake fluid"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"target": "de"}, "German"),
        ({"target": "fr"}, "must differ"),
        ({"method": "topic"}, "does not take translations"),
        ({"set": ["colour=red"]}, "no setting"),
        ({"comparable": True}, "two inputs"),
        ({"output": SAMPLE / "corpus.tsv"}, "is an input"),
        ({"output": SAMPLE / "missing/out.tsv"}, "no folder"),
    ],
)
def test_the_command_names_a_mistake_and_writes_nothing(tmp_path, options, cause):
    options = {"source": "fr", "target": "en", "output": tmp_path / "out.tsv", "verbosity": 0} | options
    with pytest.raises(CommandError, match=cause):
        call_command("extract", SAMPLE / "corpus.tsv", **options)
    assert not list(tmp_path.iterdir())


def test_sides_of_unequal_length_are_refused():
    with pytest.raises(InputError, match="same number"):
        extract_corpus(ParallelCorpus(Side("fr", ["un", "deux"]), Side("en", ["one"])))


@needs_shared
def test_quality_on_a_real_memory(encoder):
    folder = SHARED / "data/corruption-fr-en"
    extraction = extract(folder / "corpus.tsv", source="fr", target="en")
    found = compare(extraction.candidates, read_gold(folder / "gold.tsv", "fr", "en")).scores()
    assert found.f1 > 40
    assert found.first_translation > 85


def test_contexts_differ_around_the_term_before_any_is_repeated():
    people = ["driver", "mechanic", "owner", "tester", "inspector", "trainee", "instructor", "buyer"]
    alike = [
        f"Before each check of the system, the {who} must press the brake pedal with one foot."
        for who in people
    ]
    varied = ["A worn brake pedal squeaks.", "Never oil this brake pedal."]
    extraction = extract_corpus(MonolingualCorpus(Side("en", [*alike, *varied])))
    (row,) = extraction.candidates.index[extraction.candidates["source"] == "brake pedal"]
    shown = extraction.contexts["source_sentence"][extraction.contexts["candidate"] == row]
    assert {8, 9} <= set(shown[:3])
