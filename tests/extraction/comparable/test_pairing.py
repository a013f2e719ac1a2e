from random import Random

from extraction.comparable.pairing import pair_documents
from extraction.corpus import Collection, ComparableCorpus, Document

CITIES = [
    ("京都", "Kyoto"), ("大阪", "Osaka"), ("奈良", "Nara"), ("広島", "Hiroshima"), ("長崎", "Nagasaki"),
    ("札幌", "Sapporo"), ("仙台", "Sendai"), ("横浜", "Yokohama"), ("名古屋", "Nagoya"), ("福岡", "Fukuoka"),
]  # fmt: skip
JAPANESE = [f"{city}は古い町で、{city}には寺が多い。" for city, _ in CITIES]
ENGLISH = [f"Visitors reach {city} by train." for _, city in CITIES]


def collection(code, name, texts):
    return Collection.of(code, [Document(name.format(n), [text]) for n, text in enumerate(texts)])


def paired(source_name, target_name, source=JAPANESE, target=ENGLISH):
    return pair_documents(
        ComparableCorpus(collection("ja", source_name, source), collection("en", target_name, target))
    )


def test_pairs_by_name_and_counts_what_is_left():
    pairing = paired("city{}_ja.txt", "city{}_en.docx", target=ENGLISH[:9])
    assert (pairing.basis, pairing.pairs) == ("name", [(n, n) for n in range(9)])
    assert pairing.summary == "9 pairs of documents, matched by file name. Documents without a partner: 1."


def test_pairs_by_content_across_scripts_where_names_differ():
    pairing = paired("町{}.txt", "town{}.txt", target=ENGLISH[::-1])
    assert (pairing.basis, pairing.pairs) == ("content", [(n, 9 - n) for n in range(10)])


def test_names_stand_where_the_content_says_nothing():
    assert paired("{}.txt", "{}.txt", target=["Nothing to go by."] * 10).basis == "name"


def test_files_that_are_merely_numbered_alike_do_not_pair():
    random = Random(0)
    source, target = ([" ".join(random.sample(texts, 5)) for _ in range(30)] for texts in (JAPANESE, ENGLISH))
    pairing = paired("ja-{}.txt", "en-{}.txt", source, target)
    assert (pairing.basis, pairing.pairs) == ("none", [])


def test_content_overrules_numbers_that_point_to_the_wrong_partner():
    pairing = paired("{}.txt", "{}.txt", target=ENGLISH[::-1])
    assert (pairing.basis, pairing.pairs) == ("content", [(n, 9 - n) for n in range(10)])


def test_empty_documents_pair_with_nothing():
    assert paired("a{}.txt", "b{}.txt", ["", ""], ["", ""]).basis == "none"
