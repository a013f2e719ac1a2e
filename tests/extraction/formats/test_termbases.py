import io
import math

import pandas as pd
import pytest

from extraction.errors import InputError
from extraction.formats import (
    Concept,
    Request,
    Status,
    Term,
    read_candidates,
    read_termbase,
    write_candidates,
)
from tests.fixtures.files import FR_EN, docx, file, tmx

BRAKE = Concept(
    "c1",
    (
        Term("fr", "frein", part_of_speech="noun"),
        Term("en", "brake", Status.PREFERRED),
        Term("en", "break", Status.DEPRECATED),
    ),
    definition="Stops the car.",
)
TERMBASES = {
    "ntig.tbx": """<!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd"><martif><text><body><termEntry id="c1">
        <langSet xml:lang="FR-ch"><ntig><termGrp><term>frein</term>
          <termNote type="partOfSpeech">Noun</termNote></termGrp></ntig></langSet>
        <langSet xml:lang="de"><descrip type="definition">Bremst.</descrip>
          <tig><term>Bremse</term></tig></langSet>
        <langSet xml:lang="en"><descripGrp><descrip type="definition">Stops the
            <hi>car</hi>.</descrip></descripGrp>
          <tig><term>brake</term>
          <termNote type="normativeAuthorization">preferredTerm</termNote></tig></langSet>
        <langSet xml:lang="en"><tig><term>break</term>
          <termNote type="administrativeStatus">forbidden</termNote></tig></langSet>
        </termEntry></body></text></martif>""",
    "dct.tbx.xml": """<tbx xmlns="urn:iso:std:iso:30042:ed-2" xmlns:m="urn:min"><conceptEntry id="c1">
        <m:definition>Stops the car.</m:definition>
        <langSec xml:lang="fr"><termSec><term>frein</term>
          <m:partOfSpeech>noun</m:partOfSpeech></termSec></langSec>
        <langSec xml:lang="en"><termSec><term>brake</term><m:usageStatus>preferred</m:usageStatus></termSec>
          <termSec><term>break</term><m:usageStatus>deprecated</m:usageStatus></termSec></langSec>
        </conceptEntry></tbx>""",
    "synonyms.csv": "ID;Definition;French;POS;English;Status;English;Status\n"
    "c1;Stops the car.;frein;n;brake;Preferred;break;Do not use",
    "memoq.csv": "Entry_ID,English_Def,French,POS,English,Status,English,Term_Info\n"
    "c1,Stops the car.,frein,noun,brake,preferred,break,CasePermissive;NonTerm",
    "crowdin.tsv": "id\tTerm [fr]\tTerm [en]\tPart of Speech [fr]\tStatus [en]\tConcept Definition\n"
    "c1\tfrein\tbrake\tnoun\tpreferred\tStops the car.\nc1\t\tbreak\t\tnot recommended\t",
}


def texts(name, content, request=FR_EN):
    return [
        [term.text for term in concept.terms] for concept in read_termbase([file(name, content)], request)
    ]


@pytest.mark.parametrize("name", TERMBASES)
def test_synonyms_statuses_definitions_and_ids_are_kept(name):
    assert read_termbase([file(name, TERMBASES[name])], FR_EN) == [BRAKE]


def test_forbidden_terms_make_no_pairs():
    assert BRAKE.pairs("fr", "en") == [("frein", "brake")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("gold.txt", "roue#wheel\nABS#ABS\n"),
        ("glossary.txt", "# -*- coding: utf-8 -*-\nroue\twheel\tround\nABS\tABS\n"),
        ("gold.tmx", tmx({"fr": "roue", "en": "wheel"}, {"fr": "ABS", "en": "ABS"})),
        ("twice.csv", "roue,wheel\nABS,ABS\nroue,wheel"),
    ],
)
def test_plain_lists(name, content):
    assert texts(name, content) == [["roue", "wheel"], ["ABS", "ABS"]]


def test_hash_lines_in_several_languages_follow_the_request():
    assert texts("gold.txt", "roue#wiel#wheel\nfrein##brake", Request("fr", ["nl", "en"])) == [
        ["roue", "wiel", "wheel"],
        ["frein", "brake"],
    ]


@pytest.mark.parametrize("header", ["", "en\n", "Term\n", "My terms\n\nEnglish\n"])
def test_one_language(header):
    terms = ["nuts, bolts", "C#", "NA", "seat belt", "French"]
    assert texts("gold.txt", header + "\n".join(terms), Request("en")) == [[term] for term in terms]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("t.tbx", "<martif/>", "has no terms"),
        ("t.csv", "de,nl\nRad,wiel", "no text in French"),
        ("t.docx", docx(""), "is a document"),
    ],
    ids=["empty", "languages", "document"],
)
def test_a_useless_termbase_says_why(name, content, cause):
    with pytest.raises(InputError, match=cause):
        texts(name, content)


@pytest.mark.parametrize("kind", ["tsv", "csv", "xlsx"])
def test_candidates_come_back(kind):
    table = pd.DataFrame(
        {
            "source": ["=somme", 'roue de 16"', "007"],
            "target": ["NA", "wheel", ""],
            "score": [0.95, 0.5, -1.25],
            "frequency": [1200, 2, 1],
            "shortlisted": [True, True, False],
        }
    )
    stream = io.BytesIO()
    write_candidates(table, stream, kind)
    pd.testing.assert_frame_equal(read_candidates(file(f"list.{kind}", stream.getvalue()), FR_EN), table)


def test_the_candidate_tsv_guards_formulas_and_nothing_else():
    stream = io.BytesIO()
    write_candidates(pd.DataFrame({"source": ["=somme"], "target": ["007"], "score": [-0.5]}), stream)
    assert stream.getvalue() == b"source\ttarget\tscore\n'=somme\t007\t-0.5\n"


def test_a_method_may_have_found_nothing():
    table = read_candidates(file("list.tsv", "source\ttarget\tscore\tfrequency\tshortlisted\n"), FR_EN)
    assert table[table.shortlisted].shape == (0, 5)


def test_another_tools_candidates():
    table = read_candidates(file("list.csv", "Score;English;French;Freq.\n98,5;wheel;roue;1 200"), FR_EN)
    assert table.to_numpy().tolist() == [["roue", "wheel", 98.5, 1200, True]]
    (row,) = read_candidates(file("list.tbx", TERMBASES["ntig.tbx"]), FR_EN).itertuples()
    assert (row.source, row.target, math.isnan(row.score)) == ("frein", "brake", True)
    with pytest.raises(InputError, match="line 2: the score “high” is not a number"):
        read_candidates(file("list.csv", "fr,en,score\nroue,wheel,high"), FR_EN)
