import textwrap

import pytest

from extraction.errors import InputError
from extraction.formats import read_documents
from tests.fixtures.files import docx, file, pdf, tmx, zipped

PROSE = (
    "Avant de partir, vérifiez que la ceinture de sécurité est bien attachée et que le frein de "
    "stationnement est desserré. Si le témoin de pression d'huile reste allumé après le démarrage, "
    "arrêtez aussitôt le moteur et faites contrôler le circuit de lubrification par un atelier."
)


def paragraphs_of(name, content, language="fr"):
    (document,) = read_documents([file(name, content)], language)
    return document.paragraphs


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def test_wrapped_text_is_joined_and_lists_are_not():
    assert paragraphs_of("a.txt", f"Freins\n\n{textwrap.fill(PROSE, 60)}\n") == ["Freins", PROSE]
    lines = ["frein de stationnement avant", "frein de stationnement arrière", "ceinture de sécurité avant"]
    assert paragraphs_of("a.txt", "\r\n".join(lines)) == lines
    titled = ["Voici les pièces.", *map(str.capitalize, lines)]
    assert paragraphs_of("a.txt", "\n".join(titled)) == titled


def test_html_gives_what_a_reader_sees():
    page = """<?xml version="1.0" encoding="windows-1252"?><!DOCTYPE html><html><head><title>Sécurité</title>
        <meta charset="windows-1252"><style>p {}</style><script>a < b</script></head>
        <nav><a>Accueil</a></nav><p>Le <b>f</b>rein<br>à&nbsp;main<!-- x --> &amp; la
        roue<p hidden>caché</p><table><tr><td>un<td>deux</table>fin"""
    assert paragraphs_of("a.htm", page.encode("cp1252")) == [
        "Sécurité",
        "Le frein à main & la roue",
        "un",
        "deux",
        "fin",
    ]


def test_docx_gives_the_text_with_changes_accepted():
    box = f"<w:txbxContent><w:p>{run('Encadré')}</w:p></w:txbxContent>"
    body = f"""<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>{run("Le fr")}{run("ein")}<w:r><w:tab/></w:r>
        <w:del><w:r><w:delText>arrière</w:delText></w:r></w:del><w:ins>{run("avant")}</w:ins>
        <w:r><w:instrText>PAGEREF</w:instrText><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></w:r></w:p>
        <w:tbl><w:tr><w:tc><w:p>{run("pare")}<w:r><w:noBreakHyphen/></w:r>{run("brise")}</w:p></w:tc></w:tr></w:tbl>"""
    assert paragraphs_of("a.docx", docx(body * 400)) == ["Le frein avant", "Encadré", "pare-brise"] * 400


def test_pdf_sentences_run_on_over_lines_and_pages():
    lines = textwrap.fill(PROSE, 50).split("\n")
    pages = [["Manuel du conducteur", *lines[n : n + 2], f"Page {n}"] for n in range(0, len(lines), 2)]
    assert paragraphs_of("a.pdf", pdf(*pages)) == [PROSE]


def test_pdf_keeps_only_the_hyphens_that_belong():
    lines = [
        "Le pare-brise protège le conducteur et la cein-",
        "ture le retient. Nettoyez souvent votre pare-",
        "brise.",
    ]
    assert paragraphs_of("a.pdf", pdf(lines)) == [
        "Le pare-brise protège le conducteur et la ceinture le retient. Nettoyez souvent votre pare-brise."
    ]


def test_a_collection_keeps_its_names_and_drops_copies():
    members = {
        "a/un.txt": PROSE,
        "a/un (1).html": f"<p>{PROSE}",
        "b.docx": docx(f"<w:p>{run('Roue')}</w:p>"),
        "c.txt": " ",
    }
    documents = read_documents([file("texts.zip", zipped(members))], "fr")
    assert [document.name for document in documents] == ["a/un (1).html", "b.docx"]


def test_one_side_of_a_memory_is_a_document():
    assert paragraphs_of("m.tmx", tmx({"fr": "roue", "en": "wheel"}), "en") == ["wheel"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", pdf([], ["2"]), "seems to be scanned"),
        ("a.pdf", b"%PDF-1.4 and no more", "not a complete PDF"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "cannot be opened as a Word document"),
        ("a.docx", docx("<w:p>"), "a.docx is damaged at line 1"),
        ("a.docx", docx("")[:50] + docx("")[70:], "a.docx is damaged"),
        ("a.doc", b"\xd0\xcf\x11\xe0", "Save it as DOCX"),
        ("a.html", "<script>x</script>", "has no text"),
        ("a.html", " ", "has no text"),
        ("a.txt", PROSE, "given as English .* looks like French"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_a_useless_document_says_why(name, content, cause):
    with pytest.raises(InputError, match=cause):
        paragraphs_of(name, content, "en")
