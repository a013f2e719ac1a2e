import csv
import io
import unicodedata
from datetime import date

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.errors import InputError
from extraction.formats import Ambiguity, Request, clean
from tests.fixtures.files import PAIRS, file, pairs_in, workbook


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return text.getvalue()


ROWS = [("fr", "en"), *PAIRS]
CLEAN = table(ROWS)
VARIANTS = {
    "semicolons": table(ROWS, delimiter=";"),
    "tabs": table(ROWS, delimiter="\t"),
    "tabs without quoting": "\n".join(map("\t".join, ROWS)),
    "all quoted": table(ROWS, quoting=csv.QUOTE_ALL),
    "CRLF": table(ROWS, lineterminator="\r\n"),
    "CR": table(ROWS, lineterminator="\r"),
    "Excel's hint": "sep=;\n" + table(ROWS, delimiter=";"),
    "title": "Mémoire du client\nExported, 2024\n\n" + CLEAN,
    "padded title": "French,\n,\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n,\n"),
    "repeated header": CLEAN + "fr,en\n",
    "no header": table(PAIRS),
    "title and no header": "Mémoire\n" + table(PAIRS, delimiter=";"),
    "numbered, no header": table((n, *pair) for n, pair in enumerate(PAIRS)),
    "other order": table((b, "x", a) for a, b in ROWS),
    "names": table([("Texte en français", "English (UK)"), *PAIRS]),
    "codes in brackets": table([("Source [fr_FR]", "Target [EN-us]"), *PAIRS]),
    "roles": table((b, a) for a, b in [("Source", "Translation"), *PAIRS]),
    "a column of sources": table([("Source", "fr", "en"), *(("manual", *pair) for pair in PAIRS)]),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "typographic": CLEAN.replace("'", "’").replace(" ", "\u00a0"),
    "control characters": CLEAN.replace("ceinture", "cein\x01\x1bture"),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_a_table_as_people_save_it(name):
    assert pairs_in(file("memory.csv", VARIANTS[name])) == PAIRS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("delimiter", "\t;")
def test_encodings_of_a_text_file(encoding, delimiter):
    assert pairs_in(file("memory.txt", table(ROWS, delimiter=delimiter), encoding)) == PAIRS


@pytest.mark.parametrize(
    ("language", "text", "encoding"),
    [
        ("ja", "表示灯", "cp932"),
        ("ja", "フロントガラス", "cp932"),
        ("it", "velocità", "cp1252"),
        ("pl", "hamulec ręczny", "cp1250"),
        ("ru", "ремень безопасности", "cp1251"),
    ],
)
def test_a_few_words_in_an_older_encoding(language, text, encoding):
    memory = file("m.csv", f"{language},en\n{text},x\n", encoding)
    assert pairs_in(memory, request=Request(language, ["en"])) == [(text, "x")]


def test_the_first_accent_may_come_late():
    memory = file("m.tsv", "fr\ten\n" + "la roue\tthe wheel\n" * 20_000 + "sécurité\tsafety\n", "cp1252")
    assert pairs_in(memory)[-1] == ("sécurité", "safety")


def test_stray_quotes_in_a_tsv_swallow_nothing():
    rows = [('"Frein', '"Brake'), ("roue de 16", 'wheel, 16"'), ('"Stop" ici', "Stop here"), ('"a', 'b"')]
    assert pairs_in(file("m.tsv", "\n".join(map("\t".join, [("fr", "en"), *rows])))) == rows


def test_a_word_that_is_also_a_language_code_makes_no_header():
    rows = [("en", "in"), ("non", "no"), ("il", "it"), ("français", "French")]
    assert pairs_in(file("m.tsv", table([("roue", "wheel"), *rows], delimiter="\t")))[1:] == rows


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.text('ab ,;"\né', max_size=8), min_size=1, max_size=3), st.sampled_from(",;\t"))
def test_quoted_cells_come_back(texts, delimiter):
    rows = [(f"x{text}", f"{text}y") for text in texts]
    memory = file("m.csv", table([("fr", "en"), *rows], delimiter=delimiter))
    assert pairs_in(memory) == [tuple(map(clean, row)) for row in rows]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('fr,en\nroue,wheel\n"frein,brake\npneu,tyre\n', "line 3: a quotation mark"),
        ("fr,en\nroue,wheel\nSi oui, freinez,If so brake\n", "line 3: it has 3 cells under 2 headings"),
        ("roue\nfrein\n", "only one column"),
        ("de,nl\nRad,wiel\n", r"no text in French \[fr\] or English \[en\]. It has German"),
        (CLEAN.encode() + "été,summer\n".encode("cp1252"), "is in UTF-8, but other parts"),
        (CLEAN.encode() * 2000 + b"\xe9t\xe9,summer\n", "line 8001: it has bytes"),
    ],
    ids=["quote", "comma", "one column", "languages", "mixed encodings", "late bad byte"],
)
def test_a_damaged_table_gets_its_line_and_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        pairs_in(file("m.csv", content))


def test_unnamed_columns_are_put_to_the_user():
    memory = file("m.csv", table([("Key", "Theirs", "Ours"), *(("key", b, a) for a, b in PAIRS)]))
    with pytest.raises(Ambiguity, match=r"Head the columns with language codes \(fr, en\)") as raised:
        pairs_in(memory)
    assert raised.value.rows[0] == ["Key", "Theirs", "Ours"]
    keys = [question.key for question in raised.value.questions]
    assert (
        pairs_in(memory, request=Request("fr", ["en"], dict(zip(keys, ["3", "2", "header"], strict=True))))
        == PAIRS
    )
    with pytest.raises(Ambiguity, match="a column of its own"):
        pairs_in(memory, request=Request("fr", ["en"], dict(zip(keys, ["2", "2", "header"], strict=True))))


@pytest.mark.parametrize(
    ("rows", "defaults"),
    [(PAIRS, ["1", "2", "data"]), ([("Target", "Source"), *PAIRS], ["2", "1", "header"])],
)
def test_the_browser_confirms_what_the_command_line_assumes(rows, defaults):
    with pytest.raises(Ambiguity) as raised:
        pairs_in(file("m.csv", table(rows)), request=Request("fr", ["en"], interactive=True))
    assert [question.default for question in raised.value.questions] == defaults


def test_the_browser_suggests_no_columns_for_several_targets():
    rows = [(*pair, "rem") for pair in PAIRS]
    with pytest.raises(Ambiguity) as raised:
        pairs_in(file("m.csv", table(rows)), request=Request("fr", ["en", "nl"], interactive=True))
    assert [question.default for question in raised.value.questions] == [None, None, None, "data"]


def test_source_and_target_do_not_settle_which_of_several_targets():
    with pytest.raises(Ambiguity):
        pairs_in(file("m.csv", table([("Source", "Target"), *PAIRS])), request=Request("fr", ["en", "nl"]))


def test_every_sheet_with_a_header_is_read():
    cover, first = [["Read me first"]], [["Manual"], [], ["French", "English"], *PAIRS[:2]]
    second = [[None, "en", "fr"], [None, *reversed(PAIRS[2])], [None, 7, "sept"]]
    assert pairs_in(file("m.xlsx", workbook(cover, first, second))) == [*PAIRS, ("sept", "7")]
    assert pairs_in(file("m.xlsx", workbook(cover, [], PAIRS))) == PAIRS


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (7, "7"),
        (0.1, "0.1"),
        (123456789012, "123456789012"),
        (date(2027, 1, 2), "2027-01-02"),
        ("a_x000D_b", "a b"),
    ],
)
def test_a_cell_is_read_as_excel_shows_it(value, text):
    assert pairs_in(file("m.xlsx", workbook([["fr", "en"], ["cote", value]]))) == [("cote", text)]


def test_a_sheet_that_spans_too_many_cells_is_refused():
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = "frein"
    book.save(data)
    with pytest.raises(InputError, match="stray cell"):
        pairs_in(file("m.xlsx", data.getvalue()))
