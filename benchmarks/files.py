"""Large files of random French and English words, in each format that can be read."""

import io
import random
import shutil
import zipfile
from collections.abc import Callable, Sequence
from functools import cache
from html import escape

import pandas as pd
import wordfreq
from playwright.sync_api import sync_playwright

from extraction.formats import Concept, Status, Term, writers

LANGUAGES = ("fr", "en")
SHARE_WITH_CODES = 0.1

Pairs = Sequence[tuple[str, str]]


@cache
def _words(code: str) -> list[str]:
    """Each word about as often as in real text."""
    shares = wordfreq.get_frequency_dict(code, "small")
    return [word for word, share in shares.items() if word.isalpha() for _ in range(round(share * 200_000))]


def phrase(code: str, length: int, generator: random.Random) -> str:
    return " ".join(generator.choices(_words(code), k=length))


def sentence_pairs(count: int) -> Pairs:
    generator = random.Random(0)

    def sentence(code: str) -> str:
        return f"{phrase(code, generator.randint(4, 20), generator).capitalize()}."

    return [(sentence("fr"), sentence("en")) for _ in range(count)]


def glossary(size: int) -> list[Concept]:
    generator = random.Random(0)

    def term(code: str, number: int) -> Term:
        text = f"{phrase(code, 3, generator)} {number}"
        return Term(code, text, Status.PREFERRED, "noun", context=phrase(code, 14, generator))

    return [
        Concept(f"c{n}", (term("fr", n), term("en", n)), phrase("en", 12, generator)) for n in range(size)
    ]


def termbase(concepts: Sequence[Concept], format: str) -> bytes:
    stream = io.BytesIO()
    writers()[format].write(concepts, LANGUAGES, stream)
    return stream.getvalue()


def _with_codes(pairs: Pairs) -> Pairs:
    def coded(text: str) -> str:
        first, _, rest = text.partition(" ")
        return f'<bpt i="1">&lt;b&gt;</bpt>{first}<ept i="1">&lt;/b&gt;</ept> {rest}'

    step = round(1 / SHARE_WITH_CODES)
    return [(fr, en) if n % step else (coded(fr), coded(en)) for n, (fr, en) in enumerate(pairs)]


def tmx(pairs: Pairs) -> bytes:
    units = "".join(
        f'<tu tuid="{n}">\n  <tuv xml:lang="fr"><seg>{fr}</seg></tuv>\n'
        f'  <tuv xml:lang="en"><seg>{en}</seg></tuv>\n</tu>\n'
        for n, (fr, en) in enumerate(_with_codes(pairs))
    )
    return f'<tmx version="1.4"><header srclang="fr"/><body>\n{units}</body></tmx>'.encode()


def xliff(pairs: Pairs) -> bytes:
    units = "".join(
        f'<trans-unit id="{n}">\n  <source>{fr}</source>\n'
        f'  <target state="final">{en}</target>\n</trans-unit>\n'
        for n, (fr, en) in enumerate(_with_codes(pairs))
    )
    return (
        '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">'
        f'<file source-language="fr" target-language="en"><body>\n{units}</body></file></xliff>'
    ).encode()


def po(pairs: Pairs) -> bytes:
    entries = "".join(f'\n#: manual.c:{n}\nmsgid "{fr}"\nmsgstr "{en}"\n' for n, (fr, en) in enumerate(pairs))
    return f'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\nLanguage: en\\n"\n{entries}'.encode()


def tsv(pairs: Pairs) -> bytes:
    return pd.DataFrame(pairs, columns=LANGUAGES).to_csv(sep="\t", index=False).encode()


def quoted_csv(pairs: Pairs) -> bytes:
    return "".join(f'"{fr}","{en}"\r\n' for fr, en in [LANGUAGES, *pairs]).encode()


def xlsx(pairs: Pairs) -> bytes:
    stream = io.BytesIO()
    pd.DataFrame(pairs, columns=LANGUAGES).to_excel(stream, index=False, engine="xlsxwriter")
    return stream.getvalue()


def line_aligned_zip(pairs: Pairs) -> bytes:
    sides = zip(LANGUAGES, zip(*pairs, strict=True), strict=True)
    return _zipped({f"manual.{code}": "\n".join(lines) for code, lines in sides})


def text(pairs: Pairs) -> bytes:
    return "\n".join(fr for fr, _ in pairs).encode()


def html(pairs: Pairs) -> bytes:
    return f"<html><meta charset='utf-8'>{''.join(f'<p>{escape(fr)}</p>' for fr, _ in pairs)}</html>".encode()


def docx(pairs: Pairs) -> bytes:
    run = '<w:r><w:rPr><w:lang w:val="fr-FR"/></w:rPr><w:t>{}</w:t></w:r>'
    body = "".join(f"<w:p>{run.format(fr)}</w:p>" for fr, _ in pairs)
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    return _zipped(
        {"word/document.xml": f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'}
    )


def pdf(pairs: Pairs) -> bytes:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_content(html(pairs).decode())
        return page.pdf()


def _zipped(members: dict[str, str]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


MEMORIES: dict[str, Callable[[Pairs], bytes]] = {
    "tmx": tmx,
    "xliff": xliff,
    "po": po,
    "tsv": tsv,
    "csv": quoted_csv,
    "xlsx": xlsx,
    "zip": line_aligned_zip,
}
DOCUMENTS: dict[str, Callable[[Pairs], bytes]] = {"txt": text, "html": html, "docx": docx, "pdf": pdf}
