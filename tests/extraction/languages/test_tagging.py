import numpy as np
import pytest

from extraction.encoder import load_encoder
from extraction.errors import InputError
from extraction.languages import tokenise
from extraction.languages.tagging import SHIPPED, tag, tag_through_encoder
from extraction.languages.tagging.head import Head
from extraction.languages.tagging.perceptron import Described, Perceptron
from extraction.languages.tagging.sampling import instructive_sentences
from extraction.languages.tagging.training.distillation import fit_perceptron
from extraction.languages.tagging.training.manuals import read_manuals
from extraction.languages.tagging.training.network import train_head
from extraction.languages.tagging.training.treebanks import parse_sentence, project_tags
from extraction.languages.text import Tag


@pytest.fixture
def encoder():
    return load_encoder() or pytest.skip("needs the encoder")


def names(tags):
    return " ".join(Tag(number).name for number in tags)


@pytest.mark.parametrize(
    ("code", "sentence", "expected"),
    [
        ("en", "Check the driver's seat belt.", "VERB DET NOUN PART NOUN NOUN PUNCT"),
        ("en-GB", "Cooling System Maintenance", "NOUN NOUN NOUN"),
        ("en", "REPLACE THE OIL FILTER", "VERB DET NOUN NOUN"),
        ("fr", "Vidangez l'huile du moteur.", "VERB DET NOUN ADP NOUN PUNCT"),
        ("fr", "Mécanisme de lève-vitre électrique", "NOUN ADP NOUN ADJ"),
        ("it", "Sostituire il filtro dell’aria.", "VERB DET NOUN ADP NOUN PUNCT"),
        ("nl", "Vervang de defecte ruitensproeierpomp.", "VERB DET ADJ NOUN PUNCT"),
        ("de", "Die Bremsbeläge im Radhaus prüfen.", "DET NOUN ADP NOUN VERB PUNCT"),
        ("es", "Cambie el filtro del aceite.", "VERB DET NOUN ADP NOUN PUNCT"),
        ("pt-BR", "Substitua o filtro do óleo.", "VERB DET NOUN ADP NOUN PUNCT"),
    ],
)
def test_shipped_taggers_read_instructions_and_headings(code, sentence, expected):
    assert names(tag(tokenise([sentence], code))) == expected


@pytest.mark.parametrize("code", SHIPPED)
def test_empty_sentences_and_texts_have_no_tags(code):
    assert len(tag(tokenise([], code))) == 0
    assert names(tag(tokenise(["", "!", ""], code))) == "PUNCT"


@pytest.mark.parametrize(
    ("code", "sentence", "expected"),
    [
        ("ru", "Водитель проверяет тормозную систему автомобиля.", "NOUN VERB ADJ NOUN NOUN PUNCT"),
        ("pl", "Kierowca sprawdza poziom oleju w silniku.", "NOUN VERB NOUN NOUN ADP NOUN PUNCT"),
        ("zh", "司机检查发动机。", "NOUN VERB NOUN PUNCT"),
    ],
)
def test_other_languages_are_tagged_through_the_encoder(encoder, code, sentence, expected):
    assert names(tag(tokenise([sentence], code), encoder)) == expected


def test_beyond_its_budget_the_encoder_teaches_a_perceptron(encoder):
    people, things = ["Водитель", "Механик", "Инженер", "Мастер"], ["двигатель", "фильтр", "кабель", "клапан"]
    verbs = ["проверяет", "заменяет", "покупает", "осматривает"]
    sentences = [f"{who} {does} новый {what}." for who in people for does in verbs for what in things]
    tags = tag_through_encoder(tokenise(sentences, "ru"), encoder, budget=100)
    assert {names(row) for row in tags.reshape(-1, 5)} == {"NOUN VERB ADJ NOUN PUNCT"}


@pytest.mark.parametrize(("code", "cause"), [("ru", "needs the default encoder"), ("sw", "no tagger")])
def test_a_language_that_cannot_be_tagged_is_refused_with_the_cause(code, cause):
    with pytest.raises(InputError, match=cause):
        tag(tokenise(["neno"], code))


def test_the_sample_keeps_to_its_budget_and_prefers_new_words():
    chosen = instructive_sentences(tokenise(["a b"] * 50 + ["c d"], "en"), 8)
    assert (len(chosen), chosen[-1]) == (4, 50)


CONLLU = """\
# text = Coût du lève-vitre.
1 Coût _ NOUN _ _ 0 _ _ _
2-3 du _ _ _ _ _ _ _ _
2 de _ ADP _ _ 6 _ _ _
3 le _ DET _ _ 6 _ _ _
4 lève _ VERB _ _ 6 _ _ SpaceAfter=No
5 - _ PUNCT _ _ 6 _ _ SpaceAfter=No
6 vitre _ NOUN _ _ 1 _ _ SpaceAfter=No
7 . _ PUNCT _ _ 1 _ _ _""".replace(" ", "\t")


def test_a_treebanks_tags_carry_over_to_our_tokens():
    sentence = parse_sentence(CONLLU)
    assert sentence.text == "Coût du lève-vitre."
    assert names(project_tags([sentence], tokenise([sentence.text], "fr"))) == "NOUN ADP NOUN PUNCT"


def test_a_trained_tagger_survives_saving(tmp_path):
    fit_perceptron("fr", [parse_sentence(CONLLU)]).save(tmp_path / "fr.npz")
    text = Described.of(tokenise(["Coût du lève-vitre."], "fr"), "fr")
    assert names(Perceptron.load(tmp_path / "fr.npz").tag(text)) == "NOUN ADP NOUN PUNCT"


def test_a_head_learns_what_no_straight_line_separates(tmp_path):
    vectors = np.random.default_rng(0).normal(5, 2, (20_000, 4)).astype(np.float32)
    tags = ((vectors[:, 0] > 5) ^ (vectors[:, 1] > 5)).astype(np.uint8)
    train_head(vectors, tags).save(tmp_path / "head.npz")
    assert (Head.load(tmp_path / "head.npz").log_probabilities(vectors).argmax(axis=1) == tags).mean() > 0.95


def test_manuals_give_their_prose_without_code_or_untranslated_text(tmp_path):
    page = "<h1>1.2. Réglage en hauteur</h1><p>x = f(1) + 2;</p><p>This part was never translated.</p>"
    (tmp_path / "page.html").write_text(page, encoding="utf-8")
    assert read_manuals([tmp_path], "fr", 100) == ["Réglage en hauteur"]
