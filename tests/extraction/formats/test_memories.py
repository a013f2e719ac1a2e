import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.errors import InputError
from extraction.formats import Ambiguity, Memory, Report, Request, Skip, limits
from extraction.formats.writer import escape
from tests.fixtures.files import FR_EN, PAIRS, file, pairs_in, pdf, tmx

UNITS = [{"fr": escape(french), "en": escape(english)} for french, english in PAIRS]


def report_on(memory_file, request=FR_EN):
    memory = Memory([memory_file], request)
    list(memory.units())
    return memory.report


def xliff(units, languages='source-language="fr" target-language="en"'):
    namespaces = 'xmlns="urn:oasis:names:tc:xliff:document:1.2" xmlns:sdl="urn:sdl" xmlns:mq="MQXliff"'
    return file("job.xlf", f"<xliff {namespaces}><file {languages}><body>{units}</body></file></xliff>")


@pytest.mark.parametrize(
    ("encoding", "declared"),
    [
        ("utf-8-sig", "UTF-8"),
        ("utf-16", "UTF-16"),
        ("utf-16-le", "UTF-16"),
        ("utf-16-be", "UTF-8"),
        ("utf-8", "UTF-16"),
        ("cp1252", "windows-1252"),
    ],
)
def test_tmx_in_any_encoding(encoding, declared):
    text = tmx(*UNITS, prolog=f'<?xml version="1.0" encoding="{declared}"?>\r\n')
    assert pairs_in(file("m.tmx", text, encoding)) == PAIRS


def test_tmx_in_shift_jis_and_version_1_1():
    text = tmx({"JA": "表示灯", "EN_us": "lamp"}, prolog='<?xml version="1.0" encoding="Shift_JIS"?>')
    memory = file("m.xml", text.replace("xml:lang", "lang"), "shift_jis")
    assert pairs_in(memory, request=Request("ja", ["en"])) == [("表示灯", "lamp")]


@pytest.mark.parametrize(
    ("segment", "text"),
    [
        ("frein<ph>&lt;br/&gt;</ph>avant", "frein avant"),
        ("Fin.<ph/><ph/>Début<ph/>.", "Fin. Début."),
        ("<bpt>&lt;b&gt;</bpt>F<ept>&lt;/b&gt;</ept>rein", "Frein"),
        ("un<ept>&lt;/td&gt;</ept><bpt>&lt;td&gt;</bpt>deux", "un deux"),
        ("CO<ut>{\\sub </ut>2<ut>}</ut>", "CO2"),
        ("l'<ph/>eau <hi>très <hi>froide</hi></hi>", "l'eau très froide"),
        ("voir <ph>a <sub>une note</sub></ph> ici", "voir ici"),
        ("安全<ph/>ベルト", "安全ベルト"),
        ("fr\x02ein&#x1;&#11;avant<!-- x --> <![CDATA[<R&D>]]>", "frein avant <R&D>"),
    ],
)
def test_inline_codes_go_without_gluing_words(segment, text):
    assert pairs_in(file("m.tmx", tmx({"fr": segment, "en": "x"}))) == [(text, "x")]


def test_a_doctype_is_neither_fetched_nor_expanded(tmp_path):
    (tmp_path / "outside.txt").write_text("outside")
    (tmp_path / "tmx.dtd").write_text("not a DTD")
    folder = tmp_path.as_uri()
    entities = f'<!ENTITY a "inside"><!ENTITY b SYSTEM "{folder}/outside.txt">'
    entities += f'<!ENTITY % c SYSTEM "{folder}/tmx.dtd"> %c;'
    doctype = f'<!DOCTYPE tmx SYSTEM "{folder}/tmx.dtd" [{entities}]>'
    assert pairs_in(file("m.tmx", tmx({"fr": "un&a;deux &b;", "en": "x"}, prolog=doctype))) == [
        ("un deux", "x")
    ]


def test_skipped_units_are_counted_by_reason():
    long = "a" * (limits.MAX_SEGMENT_CHARACTERS + 1)
    skipped = [
        {"fr": "ABS", "en": "ABS "},
        {"fr": "roue", "de": "Rad"},
        {"en": "wheel"},
        {"fr": long, "en": "x"},
    ]
    report = report_on(file("m.tmx", tmx(*UNITS, *skipped)))
    assert report.kept == 3
    assert report.skipped == {Skip.COPY: 1, Skip.NO_TARGET: 1, Skip.NO_SOURCE: 1, Skip.TOO_LONG: 1}
    assert report.languages == {"fr": 6, "en": 6, "de": 1}
    assert Report.from_json(json.loads(json.dumps(report.as_json()))) == report


def test_one_memory_serves_several_targets_or_none():
    memory = file(
        "m.tmx", tmx({"fr": "roue", "en": "wheel", "nl": "wiel"}, {"fr": "bus", "en": "coach", "nl": "bus"})
    )
    assert pairs_in(memory, request=Request("fr", ["en", "nl"])) == [
        ("roue", "wheel", "wiel"),
        ("bus", "coach", None),
    ]
    assert pairs_in(memory, request=Request("nl")) == [("wiel",), ("bus",)]


def test_two_regions_are_a_question_even_far_into_the_file():
    units = [{"fr": "pneu", "en-GB": "tyre"}] * 1500 + [{"fr": "pneu", "EN-us": "tire"}]
    memory = file("m.tmx", tmx(*units))
    with pytest.raises(Ambiguity, match="en-GB and en-US") as raised:
        pairs_in(memory)
    (question,) = Ambiguity.from_json(json.loads(json.dumps(raised.value.as_json()))).questions
    british, american, either = (Request("fr", ["en"], {question.key: c.value}) for c in question.choices)
    assert len(pairs_in(memory, request=british)) == 1500
    assert pairs_in(memory, request=american) == [("pneu", "tire")]
    assert len(pairs_in(memory, request=either)) == 1501
    assert pairs_in(memory, request=Request("fr", ["en_us"])) == [("pneu", "tire")]


def test_progress_rises_to_one():
    seen = []
    list(Memory([file("m.tmx", tmx(*UNITS * 1500))], FR_EN).units(lambda stage, done: seen.append(done)))
    assert seen == sorted(seen)
    assert 0 < seen[1] < seen[-1] == 1


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("m.tmx", "", "m.tmx is empty"),
        ("m.tmx", tmx(), "no segments"),
        ("m.tmx", tmx(UNITS[0], {"fr": "R & D", "en": "x"}), "damaged at line 3"),
        ("m.tmx", tmx(*UNITS)[:-30], "damaged at line 4"),
        ("m.tmx", "fr\ten", "not a TMX file"),
        ("m.tmx", tmx({"de": "Rad", "en": "wheel"}), r"no text in French.*It has German"),
        ("m.tmx", tmx({"fr": "a", "en": "a"}), "no usable text.*1 with the source copied"),
        ("m.tmx", tmx(*({"fr": u["en"], "en": u["fr"]} for u in UNITS)), "swapped"),
        ("m.po", 'msgid "a"\nmsgstr "b\n', "damaged at line 2"),
        ("m.sdltm", "SQLite format 3", "Export it as TMX"),
        ("m.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not in a format that can be read"),
        ("m.xlsx", "fr,en", "cannot be opened as an Excel workbook"),
        ("m.pdf", pdf([]), "seems to be scanned"),
        ("m.txt", "Une seule phrase.", "is a document"),
    ],
)
def test_bad_input_names_the_cause(name, content, cause):
    with pytest.raises(InputError, match=cause):
        pairs_in(file(name, content))


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.sampled_from(["tmx", "xlf", "po", "csv", "tsv", "xlsx", "zip"]),
    st.integers(0, 300),
    st.binary(max_size=6),
)
def test_damage_anywhere_is_an_input_error_or_harmless(extension, position, damage):
    good = {"tmx": tmx(*UNITS), "po": 'msgid "roue"\nmsgstr "wheel"\n'}.get(
        extension, 'fr,en\n"roue",wheel\n'
    ).encode()
    try:
        pairs = pairs_in(file(f"m.{extension}", good[:position] + damage + good[position:]))
    except InputError:
        return
    assert 0 < len(pairs) <= 4


def test_xliff_takes_only_the_units_own_pair():
    memory = xliff(
        """<trans-unit><source>frein<x/>avant</source><target><g>front</g> brake</target>
           <alt-trans><source>frein</source><target>brake</target></alt-trans></trans-unit>
           <trans-unit><source>roue</source><alt-trans><target>wheel</target></alt-trans></trans-unit>
           <trans-unit><source>pneu</source>
           <target state-qualifier="fuzzy-match">tyres</target></trans-unit>"""
    )
    assert pairs_in(memory) == [("frein avant", "front brake")]
    assert report_on(memory).skipped == {Skip.NO_TARGET: 1, Skip.FUZZY: 1}


def test_sdlxliff_pairs_segments_and_honours_their_status():
    def marks(*texts):
        return "".join(f'<mrk mtype="seg" mid="{mid}">{text}</mrk>' for mid, text in texts)

    deleted = '<mrk mtype="x-sdl-deleted">Too</mrk>Two.'
    memory = xliff(
        f"""<trans-unit><source>Tout.</source>
        <seg-source><g>{marks((1, "Un."), (2, "Deux."), (3, "Trois."), (4, "Quatre."))}</g></seg-source>
        <target>{marks((2, deleted), (1, "One."), (3, "Tree."), (4, "Forty."))}</target>
        <sdl:seg-defs><sdl:seg id="3" conf="RejectedSignOff"/>
        <sdl:seg id="4" conf="Draft" origin="tm" percent="75"/></sdl:seg-defs></trans-unit>"""
    )
    assert pairs_in(memory) == [("Un.", "One."), ("Deux.", "Two.")]
    assert report_on(memory).skipped == {Skip.REJECTED: 1, Skip.FUZZY: 1}


def test_mqxliff_honours_status_and_tracked_changes():
    memory = xliff(
        """<trans-unit mq:status="Rejected"><source>roue</source><target>weel</target></trans-unit>
           <trans-unit mq:status="PreTranslated" mq:percent="80">
           <source>a</source><target>b</target></trans-unit>
           <trans-unit><source>pneu</source><target><mrk mtype="x-mq-tc" mq:tctype="del">tire</mrk>
           <mrk mtype="x-mq-tc" mq:tctype="ins">tyre</mrk></target></trans-unit>"""
    )
    assert pairs_in(memory) == [("pneu", "tyre")]


def test_xliff_2():
    text = """<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="fr" trgLang="en"><file><unit>
        <segment><source><pc>Un</pc><ph/>frein.</source><target>A <mrk>brake</mrk>.</target></segment>
        <ignorable><source>et</source><target>and</target></ignorable>
        <segment><source>Deux.</source><target>Two.</target></segment></unit></file></xliff>"""
    assert pairs_in(file("job.xliff", text)) == [("Un frein.", "A brake."), ("Deux.", "Two.")]


def test_xliff_without_a_target_language():
    memory = xliff(
        "<trans-unit><source>roue</source><target>wheel</target></trans-unit>", 'source-language="fr"'
    )
    assert pairs_in(memory) == [("roue", "wheel")]
    with pytest.raises(Ambiguity, match="does not say which language its translated text is in"):
        pairs_in(memory, request=Request("fr", ["en", "nl"]))


CATALOGUE = r"""
#, c-format, fuzzy
msgid "Open"
msgstr "Fermer"

msgctxt "menu"
msgid ""
"Say \"yes\"\n"
"now"
msgstr "Dites « oui »"
msgid "One file"
msgid_plural "Many files"
msgstr[0] "Un fichier"
msgstr[1] "Des fichiers"

msgid "Blank"
msgstr ""

#~ msgid "Old"
#~ msgstr "Vieux"
"""


def test_po_takes_its_direction_from_the_header():
    catalogue = file("fr.po", 'msgid ""\nmsgstr "Language: fr_FR\\n"\n' + CATALOGUE, "cp1252")
    assert pairs_in(catalogue) == [("Dites « oui »", 'Say "yes" now'), ("Un fichier", "One file")]
    assert report_on(catalogue).skipped == {Skip.FUZZY: 1, Skip.NO_SOURCE: 1, Skip.OBSOLETE: 1}


def test_po_without_languages_is_a_question_in_the_browser_only():
    catalogue = file("app.po", CATALOGUE)
    assert pairs_in(catalogue, request=Request("en", ["fr"]))[1] == ("One file", "Un fichier")
    with pytest.raises(Ambiguity) as raised:
        pairs_in(catalogue, request=Request("fr", ["en"], interactive=True))
    answered = Request("fr", ["en"], {raised.value.questions[0].key: "en"}, interactive=True)
    assert pairs_in(catalogue, request=answered)[1] == ("Un fichier", "One file")
