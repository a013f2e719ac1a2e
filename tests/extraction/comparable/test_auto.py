from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

from extraction.comparable.auto import MOST_TRANSLATIONS, extract_comparable
from extraction.comparable.inventory import take_inventory
from extraction.corpus import Collection, ComparableCorpus, Document
from extraction.encoder import load_encoder
from extraction.errors import InputError
from extraction.evaluation import compare, read_gold
from extraction.languages import term_key
from extraction.languages.analysis import analyse
from extraction.methods.base import Job

SAMPLE = Path(__file__).parents[3] / "termreview/sample/data"


def halves(source, target):
    """The sample's odd segments in one language and its even ones in the other, as one document each."""
    table = pd.read_csv(SAMPLE / "corpus.tsv", sep="\t")
    return ComparableCorpus(
        Collection.of(source, [Document("odd", table[source][::2].tolist())]),
        Collection.of(target, [Document("even", table[target][1::2].tolist())]),
    )


def first_translations(extraction):
    return extraction.candidates.drop_duplicates("source").set_index("source")["target"].to_dict()


def test_paired_documents_alone_reveal_translations(planted_corpus, subjects):
    extraction = extract_comparable(planted_corpus, Job())
    assert subjects.items() <= first_translations(extraction).items()
    assert {"documents paired by name", "no encoder"} <= set(extraction.evidence)


@pytest.mark.parametrize("with_encoder", [False, True])
def test_a_language_that_nothing_can_tag_gives_terms(planted_corpus, subjects, with_encoder, request):
    corpus = replace(planted_corpus, source=replace(planted_corpus.source, language="oc"))
    job = Job(encoder=request.getfixturevalue("encoder") if with_encoder else None)
    found = first_translations(extract_comparable(corpus, job))
    assert len(subjects.items() & found.items()) >= 10


@pytest.mark.parametrize(("source", "target"), [("fr", "en"), ("en", "ja"), ("nl", "it")])
def test_unpaired_text_gives_a_repeatable_list_with_each_sides_own_contexts(source, target):
    corpus = halves(source, target)
    extraction = extract_comparable(corpus, Job())
    pairs = extraction.candidates

    assert pairs["score"].is_monotonic_decreasing
    assert pairs["score"].between(0, 1).all()
    assert 0 < pairs["shortlisted"].sum() < len(pairs)
    assert 1 < pairs["source_key"].value_counts().max() <= MOST_TRANSLATIONS
    assert set(extraction.contexts["candidate"]) == set(pairs.index)
    for context in extraction.contexts.to_dict("records"):
        pair = pairs.loc[context["candidate"]]
        for name, side in (("source", corpus.source), ("target", corpus.target)):
            marked = side.sentences[context[f"{name}_sentence"]][
                context[f"{name}_start"] : context[f"{name}_end"]
            ]
            spellings = (pair[name], *pair[f"{name}_variants"])
            assert term_key(marked, side.language) in {term_key(text, side.language) for text in spellings}
    pd.testing.assert_frame_equal(pairs, extract_comparable(corpus, Job()).candidates)


def test_the_encoder_finds_more_of_the_gold():
    encoder = load_encoder() or pytest.skip("needs the encoder")
    corpus, gold = halves("fr", "en"), read_gold(SAMPLE / "gold.tsv", "fr", "en")
    without, with_it = (
        compare(extract_comparable(corpus, job).candidates, gold).scores().first_translation
        for job in (Job(), Job(encoder=encoder))
    )
    assert with_it > without > 5


def test_accepted_pairs_translate_the_parts_of_longer_terms():
    corpus = halves("en", "ja")
    gold = read_gold(SAMPLE / "gold.tsv", "en", "ja")
    words = [pair for pair in gold.entries if " " not in pair[0]]
    phrases = replace(gold, entries=[pair for pair in gold.entries if " " in pair[0]])
    alone, helped = (extract_comparable(corpus, Job(known_pairs=known)) for known in ((), words))
    before, after = (compare(each.candidates, phrases).scores().first_translation for each in (alone, helped))
    assert after > before
    assert "pairs already accepted" in helped.evidence


@pytest.mark.parametrize(
    ("sentences", "message"),
    [
        (["Le frein est usé."], "French collection is too small"),
        (["Le frein est usé."] * 500, "French collection is too small"),
        ([f"{number} + {number}" for number in range(500)], "too small, or too unlike"),
    ],
)
def test_a_collection_too_small_is_said_to_be_so(sentences, message):
    corpus = replace(halves("fr", "en"), source=Collection.of("fr", [Document("a", sentences)]))
    with pytest.raises(InputError, match=message):
        extract_comparable(corpus, Job())


def test_a_bibliography_in_the_other_language_gives_no_terms():
    sentences = ["La vitesse du vent augmente.", "Smith, The design of the wind turbine and its blades."]
    names = take_inventory(analyse(sentences, "fr"), "en").names
    assert "vitesse du vent" in names
    assert not {"wind", "wind turbine", "blade", "blades"} & set(names)


def test_compounds_are_split_into_the_collections_own_words():
    sentences = ["De windturbine staat stil.", "De wind waait.", "De turbine draait."]
    inventory = take_inventory(analyse(sentences, "nl"), "fr")
    parts = inventory.parts[inventory.find(["windturbine"])].indices
    assert {inventory.names[part] for part in parts} == {"wind", "turbine"}
