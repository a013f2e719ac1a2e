import pytest

from extraction.alignment.names import pair_names


@pytest.mark.parametrize(
    ("french", "english"),
    [
        ("manual.txt", "manual.txt"),
        ("manual_fr.docx", "manual_en.docx"),
        ("Manual (FR).docx", "manual.en-GB.txt"),
        ("manual_fr_CA.docx", "manual.docx"),
        ("manualFR.pdf", "manualEN.pdf"),
        ("manual.fr", "manual.en"),
        ("fr/guide/manual.html", "en/guide/manual.html"),
        ("notices/manual français.odt", "out/manual English.odt"),
        ("chapter 01.txt", "chapter_1.txt"),
        ("de\u0301pose.txt", "dépose.txt"),
        ("mise en route_fr.txt", "mise en route_en.txt"),
        ("金閣寺_source.txt", "金閣寺_target.txt"),
    ],
)
def test_a_file_finds_its_translation(french, english):
    assert pair_names(["other.txt", french], [english, "more.txt"], "fr", "en") == [(1, 0)]


@pytest.mark.parametrize(
    ("french", "english"),
    [
        ("part 1.1.txt", "part 11.txt"),
        ("engine.txt", "gine.txt"),
        ("ガス.txt", "カス.txt"),
        ("a_de.txt", "a.txt"),
    ],
)
def test_different_names_stay_apart(french, english):
    assert pair_names([french], [english], "fr", "en") == []


def test_folders_and_extensions_tell_namesakes_apart():
    french = ["a/index_fr.txt", "b/index_fr.txt", "b/index_fr.html"]
    english = ["b/index_en.html", "b/index_en.txt", "a/index_en.txt"]
    assert pair_names(french, english, "fr", "en") == [(0, 2), (1, 1), (2, 0)]


def test_an_ambiguous_name_pairs_with_nothing():
    assert pair_names(["old/manual.txt", "new/manual.txt"], ["manual.txt"], "fr", "en") == []
