import pytest

from extraction.api import InputError, extract_corpus
from extraction.comparable.topics.vocabulary import choose_terms, multiword_pattern
from extraction.corpus import Collection, ComparableCorpus, Document
from extraction.languages.analysis import analyse
from extraction.terms.dictionary import written_as
from extraction.terms.spans import spans_matching, word_classes

QUICK = {"topics": 20, "sweeps": 60}


@pytest.mark.parametrize(
    ("code", "sentence", "term"),
    [
        ("en", "They signed the Kyoto protocol.", "Kyoto protocol"),
        ("en", "He served the northern imperial court.", "northern imperial court"),
        ("en", "It needs a short preparation time.", "short preparation time"),
        ("en", "It has a high angle of attack.", "angle of attack"),
        ("ja", "奈良時代に建てた。", "奈良時代"),
        ("ja", "第16師団が来た。", "第16師団"),
        ("ja", "再初期化を行う。", "再初期化"),
        ("fr", "Il attache la ceinture de sécurité.", "ceinture de sécurité"),
    ],
)
def test_patterns_find_the_papers_examples(code, sentence, term):
    text = analyse([sentence], code)
    assert term in written_as(text, spans_matching(text, word_classes(text), multiword_pattern(code)))


@pytest.mark.parametrize(
    ("vocabulary", "expected"),
    [
        ("c-value", {"ink painting"}),
        ("modified-c-value", {"ink painting", "temple"}),
        ("combined", {"ink painting", "ink", "painting", "temple", "tea", "room"}),
    ],
)
def test_each_setting_chooses_its_vocabulary(vocabulary, expected):
    # C-values: ink painting 1 × 2, tea room 1 × 1; modified: temple 1 × 2, tea room 1.58 × 1.
    sentences = [
        "The ink painting is in the temple.",
        "This temple has an ink painting.",
        "It is a tea room.",
    ]
    terms = choose_terms(analyse(sentences, "en"), vocabulary, least_frequency=1)
    assert set(written_as(terms.text, terms.spans)) == expected


def test_shortlists_the_planted_translations(planted_corpus, subjects):
    pairs = extract_corpus(planted_corpus, method="topic", settings=QUICK).candidates
    shortlist = pairs[pairs["shortlisted"]]
    right = [subjects.get(source) == target for source, target in shortlist[["source", "target"]].to_numpy()]
    assert sum(right) >= 0.75 * max(len(subjects), len(right))
    assert (pairs["shortlisted"] == (pairs["score"] > 0.5)).all()


def test_passages_stand_in_where_documents_do_not_pair():
    def collection(code, name, frame):
        return Collection.of(code, [Document(name, [frame.format(n // 8 + 1900, n) for n in range(160)])])

    corpus = ComparableCorpus(
        collection("fr", "a.txt", "En {}, la roue a {} ans."),
        collection("en", "b.txt", "In {} the wheel was {}."),
    )
    extraction = extract_corpus(corpus, method="topic", settings=QUICK)
    assert "passages paired by content" in extraction.evidence
    assert "wheel" in extraction.candidates.query("source == 'roue'")["target"].tolist()


def test_says_so_when_no_term_is_frequent_enough(planted_corpus):
    with pytest.raises(InputError, match="too small"):
        extract_corpus(planted_corpus, method="topic", settings={"least_frequency": 1000})
