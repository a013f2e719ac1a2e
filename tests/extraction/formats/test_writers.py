import csv
import io
import subprocess
import sys

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from translate.storage.tbx import tbxfile

from extraction.errors import InputError
from extraction.formats import Concept, Request, Status, Term, clean, read_termbase, writers
from tests.fixtures.files import FR_EN, SHARED, file, needs_shared

COMPLETE = ["tbx", "tbx3", "multiterm", "csv", "xlsx"]
LISTS = ["tsv", "deepl", "omegat"]
AWKWARD = [
    "=somme",
    "1-2",
    "007",
    "NA",
    "R&D <avant>",
    "@x",
    "+1",
    "-ing",
    "'s avonds",
    "'=x",
    "'007",
    "#1",
    'a "b"',
]
GLOSSARY = [
    Concept(
        "c17",
        (
            Term(
                "fr",
                "frein à main",
                Status.PREFERRED,
                "noun",
                "fullForm",
                "Serrez le frein à main.",
                "Courant",
            ),
            Term("fr", "FAM", Status.ADMITTED, type="acronym"),
            Term("en", "parking brake", Status.PREFERRED),
            Term("en", "e-brake", Status.DEPRECATED),
            Term("pt-BR", "freio de mão", Status.SUPERSEDED),
        ),
        definition="Holds the car.\nWorks by cable.",
        note="Checked by R&D",
        subject="Brakes",
    ),
    Concept("42", (Term("fr", "roue"), Term("en", "wheel"))),
    Concept("no. 3/é", (Term("fr", "pneu"),)),
]


def written(name, concepts, languages=("fr", "en")):
    stream = io.BytesIO()
    writers()[name].write(concepts, languages, stream)
    return stream.getvalue()


def read_back(name, concepts, request=FR_EN):
    data = written(name, concepts, request.languages)
    return read_termbase([file("glossary" + writers()[name].extension, data)], request)


def pairs(*terms):
    return [Concept(f"c{n}", (Term("fr", term), Term("en", term))) for n, term in enumerate(terms, 1)]


def contents(concept):
    return concept.id, set(concept.terms), concept.definition, concept.note, concept.subject


def test_every_writer_is_tested_and_tbx_comes_first():
    assert sorted(writers()) == sorted(COMPLETE + LISTS)
    assert next(iter(writers())) == "tbx"


@pytest.mark.parametrize("name", COMPLETE)
def test_export_then_import_loses_nothing(name):
    concepts = read_back(name, GLOSSARY, Request("fr", ["en", "pt-BR"]))
    assert list(map(contents, concepts)) == list(map(contents, GLOSSARY))


@pytest.mark.parametrize("name", COMPLETE + LISTS)
def test_awkward_terms_survive(name):
    terms = [term for term in AWKWARD if name not in ("deepl", "omegat") or term not in ("'=x", "'007")]
    concepts = read_back(name, pairs(*terms, "con\x01trol\x0bcode"))
    assert [pair for c in concepts for pair in c.pairs("fr", "en")] == [
        (t, t) for t in [*terms, "control code"]
    ]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.sampled_from([*COMPLETE, "tsv"]), st.text(min_size=1).filter(clean), st.text("aé1 _x0-:", max_size=9)
)
def test_any_term_and_id_survive(name, text, entry_id):
    entry_id = clean(entry_id) or "c1"
    (concept,) = read_back(name, [Concept(entry_id, (Term("fr", text), Term("en", "wheel")))])
    assert concept.pairs("fr", "en") == [(clean(text), "wheel")]
    assert concept.id == ("" if name == "tsv" else entry_id)


@pytest.mark.parametrize("name", LISTS)
def test_lists_hold_no_forbidden_term_and_one_language_pair(name):
    assert b"parking brake" in written(name, GLOSSARY)
    assert b"e-brake" not in written(name, GLOSSARY)
    with pytest.raises(InputError, match="one language pair"):
        written(name, GLOSSARY, ["fr", "en", "pt-BR"])


@pytest.mark.parametrize("name", COMPLETE + LISTS)
def test_an_empty_glossary_is_refused(name):
    with pytest.raises(InputError, match="no usable"):
        written(name, GLOSSARY, ["de", "nl"])


def test_csv_is_safe_in_excel():
    data = written("csv", pairs("=somme", "1-2", "007", "TRUE", "MARCH1", "1e5", "NA", "4x4", "'s avonds"))
    assert data.startswith(b"\xef\xbb\xbffr,en,id\r\n")
    cells = [row[0] for row in csv.reader(io.StringIO(data.decode()))][1:]
    assert cells == ["'=somme", "'1-2", "'007", "'TRUE", "'MARCH1", "'1e5", "NA", "4x4", "'s avonds"]


def test_a_table_never_pairs_a_forbidden_term():
    rows = [row[:2] for row in csv.reader(io.StringIO(written("csv", GLOSSARY[:1]).decode()))]
    assert rows[1:] == [["frein à main", "parking brake"], ["FAM", "parking brake"], ["", "e-brake"]]


def test_xlsx_cells_are_text():
    sheet = openpyxl.load_workbook(io.BytesIO(written("xlsx", pairs(*AWKWARD)))).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:]] == [(term, "s") for term in AWKWARD]


def test_deepl_gets_each_source_once_and_the_user_is_told():
    terms = (Term("fr", "=pneu"), Term("en", "tire"), Term("en", "tyre", Status.PREFERRED))
    stream = io.BytesIO()
    notes = writers()["deepl"].write([Concept("c1", terms), *pairs("é" * 600)], ["fr", "en"], stream)
    assert stream.getvalue() == b"=pneu\ttyre\n"
    assert [note.partition(":")[0] for note in notes] == ["1 pair left out"] * 2


def test_omegat_lines():
    lines = written("omegat", [GLOSSARY[0], *pairs("#1")]).decode().splitlines()
    assert lines[1] == "frein à main\tparking brake\tHolds the car. Works by cable."
    assert lines[-1] == " #1\t#1"


def test_multiterm_numbers_entries_and_names_languages():
    root = etree.fromstring(written("multiterm", GLOSSARY))
    assert root.xpath("//concept/text()") == ["17", "42", "43"]
    assert dict(root.find(".//language").attrib) == {"type": "French", "lang": "FR"}


def test_made_up_ids_are_unique_and_do_not_depend_on_position():
    wheel, tyre = (Concept("", (Term("fr", text),)) for text in ("roue", "pneu"))
    ids = etree.fromstring(written("tbx", [tyre, wheel, wheel])).xpath("//@id")
    assert len(set(ids)) == 3
    assert etree.fromstring(written("tbx", [wheel])).xpath("//@id") == [ids[1]]


def test_translate_toolkit_reads_version_2():
    store = tbxfile.parsestring(written("tbx", [*GLOSSARY[:2], *pairs("R&D <avant>")]))
    assert [(unit.source, unit.target) for unit in store.units] == [
        ("frein à main", "parking brake"),
        ("roue", "wheel"),
        ("R&D <avant>", "R&D <avant>"),
    ]


@needs_shared
@pytest.mark.parametrize("name", ["tbx", "tbx3"])
def test_tbx_passes_the_official_schemas(name, tmp_path):
    odd = Concept("", (Term("zh_hans", "轮\x01", part_of_speech="properNoun", type="slang"),), note="\x00")
    path = tmp_path / "glossary.tbx"
    path.write_bytes(
        written(name, [*GLOSSARY, *GLOSSARY, *pairs(*AWKWARD), odd], ["fr", "en", "pt-BR", "zh_hans"])
    )
    result = subprocess.run(
        [sys.executable, SHARED / "tools/check_tbx.py", path], capture_output=True, text=True
    )
    assert result.stdout == "valid\n"
