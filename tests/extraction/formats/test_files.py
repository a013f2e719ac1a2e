import pytest

from extraction.errors import InputError
from extraction.formats import (
    Ambiguity,
    Content,
    InputFile,
    Memory,
    Request,
    content_of,
    limits,
    line_aligned,
    replacing,
)
from tests.fixtures.files import FR_EN, PAIRS, file, pairs_in, tmx, zipped

FRENCH, ENGLISH = ("\n".join(side) + "\n" for side in zip(*PAIRS, strict=True))
MEMORY = tmx({"fr": "roue", "en": "wheel"})


def test_a_zip_of_several_formats_counts_each_file_once():
    members = {
        "a/m.tmx": MEMORY,
        "b/copy of m.tmx": MEMORY,
        "c.zip": zipped({"m.csv": "en;fr\nbrake;frein"}),
        "manual.en": ENGLISH,
        "manual.fr": FRENCH,
        "logo.png": b"\x89PNG",
        "readme.txt": "Bonjour",
        "__MACOSX/a/._m.tmx": "x",
    }
    memory = Memory([file("job.zip", zipped(members))], FR_EN)
    assert [(u["fr"], u["en"]) for u in memory.units()] == [("roue", "wheel"), ("frein", "brake"), *PAIRS]
    assert sorted(memory.report.ignored_files) == ["b/copy of m.tmx", "logo.png", "readme.txt"]


def test_a_folder_and_a_stored_upload(tmp_path):
    (tmp_path / "m.tmx").write_text(MEMORY)
    (tmp_path / ".stored").write_text("fr,en\nfrein,brake")
    assert pairs_in(tmp_path, InputFile.at(tmp_path / ".stored", "m.csv")) == [
        ("roue", "wheel"),
        ("frein", "brake"),
    ]


@pytest.mark.parametrize(
    "names",
    [("m.fr", "m.en"), ("m_fr-FR.txt", "m_en-GB.txt"), ("French/m.txt", "English/m.txt"), ("fr.txt", "b.en")],
)
def test_line_aligned_files_are_told_apart_by_name(names):
    files = [file(names[1], ENGLISH + "\n\n"), file(names[0], FRENCH, "cp1252")]
    assert line_aligned(files, FR_EN)
    assert pairs_in(*files) == PAIRS


def test_line_aligned_files_without_marks_go_by_order_or_by_answer():
    french, english = file("a.txt", FRENCH), file("b.txt", ENGLISH)
    assert pairs_in(french, english) == PAIRS
    with pytest.raises(Ambiguity) as raised:
        pairs_in(english, french, request=Request("fr", ["en"], interactive=True))
    (question,) = raised.value.questions
    answer = next(choice.value for choice in question.choices if choice.label == "a.txt")
    assert pairs_in(english, french, request=Request("fr", ["en"], {question.key: answer}, True)) == PAIRS


def test_unequal_line_counts_are_refused():
    files = [file("m.fr", FRENCH), file("m.en", ENGLISH + "One more.")]
    assert not line_aligned(files, FR_EN)
    with pytest.raises(InputError, match=r"m\.fr has 3 and m\.en has 4"):
        pairs_in(*files)


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("m.xml", MEMORY, Content.MEMORY),
        ("m.txt", "roue\twheel\nfrein\tbrake", Content.MEMORY),
        ("m.txt", "1.\tLa roue\n2.\tLe frein", Content.DOCUMENTS),
        ("m.xml", "<mtf/>", Content.TERMBASE),
    ],
)
def test_content_is_recognised(name, content, expected):
    assert content_of([file(name, content)]) == expected


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("MAX_FILES", 2, "more than 2 files"),
        ("MAX_TOTAL_BYTES", 1024**2, "unpacked, is larger than the limit of 1 MB"),
        ("MAX_LINE_CHARACTERS", 1000, "Line 2 of 0.csv reaches the limit"),
    ],
)
def test_limits(monkeypatch, limit, value, cause):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(InputError, match=cause):
        pairs_in(file("m.zip", zipped({f"{n}.csv": "fr,en\n" + "a" * 400_000 for n in range(3)})))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({}), "no files"),
        (zipped({"a.png": "x"}), r"None of the files can be read \(a\.png\)"),
        (zipped({"m.tmx": MEMORY})[:-30], "not a complete ZIP"),
        (zipped({"m.tmx": MEMORY})[:40] + b"????" + zipped({"m.tmx": MEMORY})[44:], "cannot be unpacked"),
        (zipped({"a.zip": zipped({"b.zip": zipped({"m.tmx": MEMORY})})}), "too deep"),
    ],
    ids=["empty", "useless", "cut", "corrupt", "deep"],
)
def test_a_bad_zip_names_the_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        pairs_in(file("m.zip", content))


def test_a_failed_write_leaves_the_old_file(tmp_path):
    def fail_midway():
        with replacing(path) as stream:
            stream.write(b"new")
            raise InputError

    path = tmp_path / "out.tbx"
    path.write_text("old")
    with pytest.raises(InputError):
        fail_midway()
    assert [(child, child.read_text()) for child in tmp_path.iterdir()] == [(path, "old")]
