"""The paper's worked examples, with the word links given, so that each step is seen alone."""

import numpy as np
import pytest

from extraction.alignment.chunks import align_chunks, word_links
from extraction.alignment.ibm.symmetrise import Directions
from extraction.corpus import MonolingualCorpus, Side
from extraction.languages.analysis import analyse
from extraction.languages.chunking import chunk
from extraction.methods.base import Job
from extraction.methods.texsis import METHOD, extract_terms, rank_pairs

UNFILTERED = {"log-likelihood": "off", "c-value": "off", "freq-ratio": "off"}


def linked(rows, target_language="en"):
    """Each row is a French sentence, its translation, and links written as `mot=word`."""
    sources, targets, written = zip(*rows, strict=True)
    source, target = analyse(sources, "fr"), analyse(targets, target_language)
    target_of, source_of = np.full(len(source.forms), -1, np.int32), np.full(len(target.forms), -1, np.int32)
    for number, links in enumerate(written):
        for left, right in (link.split("=") for link in links.split()):
            i = source.bounds[number] + source.words(number).index(left)
            j = target.bounds[number] + target.words(number).index(right)
            target_of[i], source_of[j] = j, i
    return chunk(source), chunk(target), Directions(target_of, source_of, source.bounds)


def pairs(rows, settings, target_language="en"):
    source, target, directions = linked(rows, target_language)
    settled = METHOD.settle(settings)
    found = rank_pairs(
        source, target, align_chunks(source, target, directions, settled["alignment"]), settled
    )
    return set(found.candidates["source"] + "#" + found.candidates["target"])


def phrases(rows, flavour, target_language="en"):
    source, target, directions = linked(rows, target_language)
    aligned = align_chunks(source, target, directions, flavour)

    def words(chunks, phrase_of, number):
        text = chunks.text
        return " ".join(text.vocabulary[form] for form in text.forms[phrase_of[chunks.of_token] == number])

    return {
        (words(source, aligned.source, n), words(target, aligned.target, n)) for n in range(aligned.count)
    }


def test_the_window_mechanism_sentence_gives_its_six_pairs():
    row = (
        "Dégager le mécanisme de lève-vitre de la porte en prenant soin d’extraire sans forcer "
        "l'entretoise de réglage de son support.",
        "Detach the window mechanism from the door taking care to extract the adjustment spacer "
        "from its support without forcing it.",
        "Dégager=Detach mécanisme=mechanism lève-vitre=window porte=door prenant=taking soin=care "
        "extraire=extract forcer=forcing entretoise=spacer réglage=adjustment support=support",
    )
    assert pairs([row], UNFILTERED) == {
        "mécanisme de lève-vitre de la porte#window mechanism from the door",
        "mécanisme de lève-vitre#window mechanism",
        "porte#door",
        "soin#care",
        "entretoise de réglage#adjustment spacer",
        "support#support",
    }


def test_stripping_adjectives_gives_the_base_term():
    row = (
        "Remplacez le cylindre défaillant.",
        "Replace the faulty cylinder.",
        "cylindre=cylinder défaillant=faulty",
    )
    assert pairs([row], UNFILTERED) == {"cylindre défaillant#faulty cylinder", "cylindre#cylinder"}


def test_chunks_are_no_anchor_with_a_content_word_unlinked_or_of_different_kinds():
    assert not phrases([("le cylindre", "the faulty cylinder", "cylindre=cylinder")], "intersection")
    assert not phrases([("le réglage", "We adjust", "réglage=adjust")], "intersection")


def test_a_lexicalised_rule_links_what_the_word_links_left():
    rule = ("Déposez l'adaptateur d'antenne.", "Remove the aerial adaptor.", "Déposez=Remove")
    rows = [rule] * 3 + [("Le moteur tourne.", "The engine runs.", "moteur=engine")] * 60
    assert "adaptateur d'antenne#aerial adaptor" in pairs(rows, UNFILTERED)
    assert pairs(rows, UNFILTERED | {"alignment": "intersection"}) == {"moteur#engine"}


def abstract_rows():
    """N ADJ → ADJ N, whose adjectives are unlinked and each seen once, beside another pattern."""
    adjectives = {
        "électrique": "electrical",
        "principale": "main",
        "mécanique": "mechanical",
        "externe": "external",
    }
    rows = [
        (f"Vérifiez la pompe {french}.", f"Check the {english} pump.", "Vérifiez=Check pompe=pump .=.")
        for french, english in adjectives.items()
    ]
    return rows + [("Le moteur tourne.", "The engine runs.", "moteur=engine .=.")] * 20


def test_an_abstract_rule_links_words_seen_once():
    assert "pompe externe#external pump" in pairs(abstract_rows(), UNFILTERED)
    assert pairs(abstract_rows(), UNFILTERED | {"alignment": "intersection"}) == {"moteur#engine"}


def test_a_rule_seen_once_is_not_valid():
    assert pairs(abstract_rows()[3:], UNFILTERED) == {"moteur#engine"}


def test_the_chunk_flavour_adds_the_word_links_that_its_rules_imply():
    source, target, directions = linked(abstract_rows())
    links = word_links(source, target, directions, "chunk")
    assert links[links[:, 0] < 5].tolist() == [[0, 0], [1, 1], [2, 3], [3, 2], [4, 4]]


def test_a_discontiguous_rule_joins_a_verb_and_its_participle():
    rule = ("Le réglage est réalisé.", "Nu wordt de afstelling verwezenlijkt.", "réglage=afstelling .=.")
    other = ("Le moteur tourne.", "De motor draait.", "moteur=motor .=.")
    assert ("est réalisé", "wordt verwezenlijkt") in phrases([rule] * 5 + [other] * 40, "chunk", "nl")


@pytest.mark.parametrize("switch", ["on", "off"])
def test_log_likelihood_drops_general_words(switch):
    filler = (
        "Vérifiez la pompe" + " et la pompe" * 20,
        "Check the pump" + " and the pump" * 20,
        "pompe=pump",
    )
    rows = [("Le nombre augmente.", "The number grows.", "nombre=number"), *[filler] * 30]
    general = {"nombre#number"} if switch == "off" else set()
    assert pairs(rows, UNFILTERED | {"log-likelihood": switch}) == {"pompe#pump"} | general


@pytest.mark.parametrize("switch", ["on", "off"])
def test_c_value_drops_a_phrase_that_never_stands_alone(switch):
    corpus = MonolingualCorpus(Side("fr", ["Posez les axes de piston huilés."]))
    found = extract_terms(corpus, Job(METHOD.settle(UNFILTERED | {"c-value": switch}))).candidates["source"]
    assert found.str.fullmatch("axes? de piston huilés?").any()
    assert found.str.fullmatch("piston huilés?").any() == (switch == "off")


@pytest.mark.parametrize(("usual", "kept"), [(4, True), (5, False)])
def test_freq_ratio_drops_a_pair_with_under_a_fifth_of_the_translations(usual, kept):
    whole = ("Ouvrez le toit escamotable.", "Aprire il tetto apribile.", "toit=tetto escamotable=apribile")
    rare = ("Ouvrez le toit.", "Aprire la capote.", "toit=capote")
    rows = [whole] * usual + [rare]
    assert "toit#capote" in pairs(rows, UNFILTERED, "it")
    assert ("toit#capote" in pairs(rows, UNFILTERED | {"freq-ratio": "on"}, "it")) == kept
