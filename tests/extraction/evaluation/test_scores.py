"""Small cases, worked out in full."""

from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

from extraction.corpus import (
    Collection,
    ComparableCorpus,
    Document,
    MonolingualCorpus,
    ParallelCorpus,
    Side,
)
from extraction.evaluation import Counts, Gold, Matching, breakdowns, compare, mistakes, storage
from extraction.evaluation.comparison import Aside
from extraction.evaluation.report import describe, flattened, report

GOLD = Gold(
    "fr",
    "en",
    [
        ("frein", "brake"),
        ("plaquette de frein", "brake pad"),
        ("capot", "bonnet"),
        ("moteur", "engine"),
        ("cric", "jack"),
    ],
)
CANDIDATES = pd.DataFrame(
    [
        ("frein", "brake", 1),  # Rank 1, right.
        ("année", "year", 1),  # 2, not a term.
        ("Plaquettes de frein", "brake pads", 1),  # 3, right unless matching is exact.
        ("freins", "brakes", 1),  # A repeat of 1.
        ("capot", "engine", 1),  # 4, wrong translation.
        ("moteur", "motor", 0),  # 5, wrong translation.
        ("moteur", "engine", 0),  # 6, right, but not shortlisted.
    ],
    columns=["source", "target", "shortlisted"],
)
SEGMENTS = [
    ("Les plaquettes de frein durent une année.", "The brake pads last a year."),
    ("Le frein chauffe.", "The brake gets hot."),
    ("Le capot couvre le moteur.", "The bonnet covers the engine."),
    ("Prenez le cric.", "Take the tool."),
    ("Prenez la prise.", "Take the jack."),
]


def corpus_of(segments):
    return ParallelCorpus(
        Side("fr", [left for left, _ in segments]), Side("en", [right for _, right in segments])
    )


def listed(entries, *columns):
    return list(entries[list(columns)].itertuples(index=False, name=None))


def test_the_shortlist_is_scored_with_repeats_counted_once():
    scores = compare(CANDIDATES, GOLD).scores()
    assert scores.counts == Counts(right=2, proposed=4, expected=5)
    assert (scores.precision, scores.recall, scores.f1) == approx((50, 40, 400 / 9))


def test_figures_of_the_whole_ranking():
    scores = compare(CANDIDATES, GOLD).scores()
    assert scores.candidates == 6
    assert scores.found == 60
    assert scores.average_precision == approx(100 * (1 / 1 + 2 / 3 + 3 / 6) / 5)
    assert scores.precision_at[10] == 30
    # Of frein, plaquette, capot and moteur, the first two lead with a right translation; cric is missing.
    assert (scores.first_translation, scores.translation_accuracy) == (40, 50)
    assert (scores.judged_precision, scores.judged) == (60, 5)


def test_each_language_alone_ignores_the_pairing():
    assert compare(CANDIDATES, GOLD).scores().by_side == {
        "source": Counts(3, 4, 5),
        "target": Counts(3, 4, 5),
    }


@pytest.mark.parametrize(
    ("cutoff", "right", "proposed"), [(0, 0, 0), (1, 1, 1), (3, 2, 3), (6, 3, 6), (99, 3, 6)]
)
def test_a_cutoff_replaces_the_shortlist(cutoff, right, proposed):
    assert compare(CANDIDATES, GOLD).scores(cutoff).counts == Counts(right, proposed, 5)


def test_exact_matching_takes_a_plural_for_another_term():
    assert compare(CANDIDATES, GOLD, matching=Matching.EXACT).scores().counts == Counts(1, 5, 5)


def test_a_repeat_that_is_shortlisted_shortlists_the_first_spelling():
    candidates = pd.DataFrame({"source": ["frein", "freins"], "target": "brake", "shortlisted": [0, 1]})
    assert compare(candidates, GOLD).scores().counts == Counts(1, 1, 5)


def test_a_partial_gold_gives_recall_and_accuracy_and_calls_nothing_wrong():
    comparison = compare(CANDIDATES, replace(GOLD, exhaustive=False))
    scores = comparison.scores()
    assert (scores.recall, scores.translation_accuracy) == (40, 50)
    assert {scores.precision, scores.f1, scores.average_precision, scores.by_side["source"].precision} == {
        None
    }
    assert set(scores.precision_at.values()) == {None}
    assert mistakes.wrong(comparison).empty
    assert breakdowns.best_cutoff(comparison) is None


def test_an_unranked_list_has_no_figures_of_rank():
    scores = compare([("frein", "brake")], GOLD, ranked=False).scores()
    assert (scores.precision, scores.average_precision, scores.precision_at[10]) == (100, None, None)


@pytest.mark.parametrize("corpus", [None, corpus_of(SEGMENTS[:3])])
def test_undefined_figures_are_none_and_not_zero(corpus):
    nothing_proposed = report(compare([], GOLD, corpus=corpus))
    assert [nothing_proposed[name] for name in ("precision", "recall", "f1")] == [None, 0, 0]
    nothing_expected = report(compare(CANDIDATES, replace(GOLD, entries=[]), corpus=corpus))
    assert [nothing_expected[name] for name in ("recall", "f1", "average_precision")] == [None] * 3
    assert report(compare([], replace(GOLD, entries=[]), corpus=corpus))["precision"] is None


@pytest.mark.parametrize(
    ("gold", "counts"),
    [
        (Gold("fr", "", [("moteur", ""), ("capot", "")]), Counts(1, 4, 2)),
        (Gold("", "en", [("", "engine"), ("", "year"), ("", "jack")]), Counts(2, 4, 3)),
    ],
)
def test_gold_of_one_language_scores_that_side(gold, counts):
    scores = compare(CANDIDATES, gold).scores()
    assert (scores.counts, scores.by_side, scores.first_translation) == (counts, {}, None)


def test_reasons_for_mistakes():
    comparison = compare(CANDIDATES, GOLD)
    assert listed(mistakes.missed(comparison), "source", "reason") == [
        ("capot", "wrong_translation"),
        ("moteur", "below_cutoff"),
        ("cric", "no_candidate"),
    ]
    assert listed(mistakes.wrong(comparison), "source", "reason", "place") == [
        ("année", "not_in_gold", 1),
        ("capot", "wrong_translation", 3),
    ]


def test_a_pair_whose_terms_never_share_a_segment_is_set_aside():
    comparison = compare(CANDIDATES, GOLD, corpus=corpus_of(SEGMENTS))
    assert listed(comparison.set_aside(Aside.ABSENT), "source") == [("cric",)]
    assert comparison.scores().counts == Counts(2, 4, 4)


def test_in_comparable_text_each_term_only_has_to_occur():
    french, english = zip(*SEGMENTS, strict=True)
    corpus = ComparableCorpus(
        Collection.of("fr", [Document("a", french)]), Collection.of("en", [Document("b", english)])
    )
    comparison = compare(CANDIDATES, GOLD, corpus=corpus)
    jack = comparison.contexts[comparison.contexts["entry"] == comparison.expected["entry"].iloc[-1]]
    assert listed(jack, "source_sentence", "target_sentence") == [(3, 4)]


def test_contexts_point_at_the_inflected_terms():
    comparison = compare(CANDIDATES, GOLD, corpus=corpus_of(SEGMENTS))
    (pad,) = comparison.contexts[comparison.contexts["entry"] == comparison.expected["entry"][1]].itertuples()
    assert SEGMENTS[pad.source_sentence][0][pad.source_start : pad.source_end] == "plaquettes de frein"
    assert SEGMENTS[pad.target_sentence][1][pad.target_start : pad.target_end] == "brake pads"


def test_what_a_run_was_given_counts_neither_way():
    comparison = compare(CANDIDATES, GOLD, helped=[("freins", "brakes"), ("année", "year")])
    scores = comparison.scores()
    assert scores.counts == Counts(1, 2, 4)
    assert scores.by_side["source"] == Counts(2, 2, 4)
    assert report(comparison)["gold_given_to_method"] == 1


def test_gold_for_a_sample_ignores_candidates_from_other_segments():
    gold = Gold("fr", "en", [("capot", "bonnet"), ("moteur", "engine")], sample=corpus_of(SEGMENTS[2:3]))
    comparison = compare(CANDIDATES, gold, corpus=corpus_of(SEGMENTS))
    assert listed(comparison.proposed, "source", "target") == [("capot", "engine"), ("moteur", "engine")]
    assert comparison.scores(2).counts == Counts(1, 2, 2)


def test_breakdowns():
    comparison = compare(CANDIDATES, GOLD, corpus=corpus_of(SEGMENTS))
    by_frequency, by_length = breakdowns.by_frequency(comparison), breakdowns.by_length(comparison)
    assert (by_frequency["1"], by_frequency["2"]) == (Counts(1, 3, 3), Counts(1, 1, 1))
    assert (by_length["1"], by_length["2"], by_length["3"]) == (
        Counts(1, 3, 3),
        Counts(0, 0, 0),
        Counts(1, 1, 1),
    )
    assert [counts.right for counts in breakdowns.by_rank(comparison, 6, 100)] == [1, 1, 2, 2, 2, 3]
    assert breakdowns.best_cutoff(comparison) == Counts(3, 6, 4)


def test_japanese_length_is_in_words():
    corpus = MonolingualCorpus(Side("ja", ["燃料ポンプを交換します。"]))
    comparison = compare([("燃料ポンプ", "")], Gold("ja", "", [("燃料ポンプ", "")]), corpus=corpus)
    assert breakdowns.by_length(comparison)["2"] == Counts(1, 1, 1)


@pytest.mark.parametrize("candidates", [CANDIDATES, []])
def test_a_stored_comparison_gives_the_same_report(tmp_path, candidates):
    comparison = compare(candidates, GOLD, corpus=corpus_of(SEGMENTS), helped=[("capot", "bonnet")])
    storage.save(comparison, tmp_path / "stored.npz")
    assert report(storage.load(tmp_path / "stored.npz"), 3) == report(comparison, 3)


def test_a_report_is_signed():
    rows = dict(flattened(report(compare(CANDIDATES, GOLD), 3, gold=describe(GOLD))))
    assert rows["precision"] == 66.67
    assert rows["gold_not_in_corpus"] == "undefined"
    assert (rows["signature.cutoff"], rows["signature.matching"]) == (3, "tolerant")
    assert rows["signature.gold.checksum"] == describe(replace(GOLD, entries=GOLD.entries[::-1]))["checksum"]
    assert rows["signature.gold.checksum"] != describe(replace(GOLD, entries=GOLD.entries[1:]))["checksum"]


terms = st.sampled_from(["x", "y", "z", "x y"])
lists = st.lists(st.tuples(terms, terms), max_size=12)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(lists, lists, st.integers(0, 12))
def test_counts_agree_with_plain_sets_and_every_breakdown_adds_up(candidates, entries, cutoff):
    comparison = compare(candidates, Gold("xx", "xx", entries), matching=Matching.EXACT)
    chosen, wanted = set(list(dict.fromkeys(candidates))[:cutoff]), set(entries)
    counts = comparison.scores(cutoff).counts
    assert counts == Counts(len(chosen & wanted), len(chosen), len(wanted))
    assert set(listed(mistakes.missed(comparison, cutoff), "source", "target")) == wanted - chosen
    assert set(listed(mistakes.wrong(comparison, cutoff), "source", "target")) == chosen - wanted
    bands = breakdowns.by_length(comparison, cutoff).values()
    assert (
        Counts(*(sum(getattr(band, name) for band in bands) for name in ("right", "proposed", "expected")))
        == counts
    )
