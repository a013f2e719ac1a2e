from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import termreview
from extraction.alignment.sentences import align_documents, find_beads
from extraction.corpus import Collection, Document, Side
from extraction.encoder import load_encoder
from extraction.errors import InputError

SAMPLE = pd.read_csv(Path(termreview.__file__).parent / "sample/data/corpus.tsv", sep="\t")
FRENCH, ENGLISH = SAMPLE["fr"].tolist(), SAMPLE["en"].tolist()


def align_sentences(source, target, encoder=None):
    sides = (Collection.of(side.language, [Document("", side.sentences)]) for side in (source, target))
    return align_documents(*sides, encoder).corpus


def pairs_of(corpus):
    return list(zip(corpus.source.sentences, corpus.target.sentences, strict=True))


def collection(code, **documents):
    return Collection.of(code, [Document(name, sentences) for name, sentences in documents.items()])


@pytest.mark.parametrize(("code", "space"), [("en", " "), ("nl", " "), ("ja", "")])
def test_merged_and_split_sentences_are_joined(code, space):
    target = SAMPLE[code].tolist()
    merged, split = " ".join(FRENCH[20:22]), space.join(target[50:52])
    corpus = align_sentences(
        Side("fr", [*FRENCH[:20], merged, *FRENCH[22:]]), Side(code, [*target[:50], split, *target[52:]])
    )
    expected = list(zip(FRENCH, target, strict=True))
    expected[50:52], expected[20:22] = (
        [(" ".join(FRENCH[50:52]), split)],
        [(merged, space.join(target[20:22]))],
    )
    assert pairs_of(corpus) == expected


def test_a_long_untranslated_opening_is_left_out():
    third = len(FRENCH) // 3
    found = set(pairs_of(align_sentences(Side("fr", FRENCH), Side("en", ENGLISH[third:]))))
    assert len(found ^ set(zip(FRENCH[third:], ENGLISH[third:], strict=True))) <= 4


def test_the_encoder_finds_the_missing_sentence_where_lengths_and_spelling_cannot():
    if not (encoder := load_encoder()):
        pytest.skip("needs the encoder")
    russian = [
        "Кошка спит на диване.",
        "Замените масло в моторе.",
        "Завтра будет сильный дождь.",
        "Врач лечит детей.",
    ]
    english = ["The cat sleeps on the sofa.", "It will rain hard tomorrow.", "The doctor treats children."]
    corpus = align_sentences(Side("ru", russian), Side("en", english), encoder)
    assert pairs_of(corpus) == list(zip([russian[0], *russian[2:]], english, strict=True))


def test_documents_are_paired_by_name_and_the_rest_reported():
    source = collection(
        "fr", notes_fr=FRENCH[:5], brakes_fr=FRENCH[5:30], doors_fr=FRENCH[30:60], blank_fr=[]
    )
    target = collection(
        "en", doors_en=ENGLISH[30:60], brakes_en=ENGLISH[5:30], blank_en=["Empty."], extra=["Hi."]
    )
    aligned = align_documents(source, target)
    assert pairs_of(aligned.corpus) == list(zip(FRENCH[5:60], ENGLISH[5:60], strict=True))
    assert aligned.documents == [1] * 25 + [2] * 30
    assert aligned.unpaired == ["notes_fr", "extra"]


def test_names_that_never_match_are_refused_with_an_example():
    with pytest.raises(InputError, match=r"manual_fr\.docx and manual_en\.docx"):
        align_documents(collection("fr", a=FRENCH, b=FRENCH), collection("en", c=ENGLISH, d=ENGLISH))


SENTENCES = st.lists(st.sampled_from(["", ".", "12", "Yes.", "frein 12 ABS", "a b c " * 50]), max_size=8)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(SENTENCES, SENTENCES)
def test_beads_are_in_order_and_never_overlap(source, target):
    beads = find_beads(collection("fr", a=source), collection("en", a=target))
    for edges, side in ((beads[:, :2], source), (beads[:, 2:], target)):
        offsets = [0, *edges.ravel(), len(side)]
        assert offsets == sorted(offsets)
        assert (edges[:, 0] < edges[:, 1]).all()


def test_the_band_widens_to_a_long_untranslated_ending():
    parts = [f"Pièce de rechange numéro {number}." for number in range(1000, 1400)]
    found = pairs_of(align_sentences(Side("fr", FRENCH + parts), Side("en", ENGLISH)))
    assert found == list(zip(FRENCH, ENGLISH, strict=True))
