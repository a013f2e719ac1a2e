"""The main job from end to end, in Chromium, with real workers and the real default method."""

import re
import subprocess
import sys

from lxml import etree
from playwright.sync_api import expect

from tests.fixtures.files import SHARED, needs_shared
from tests.fixtures.web import PASSWORD

# A first run downloads the encoder and compiles the kernels.
EXTRACTION = {"timeout": 480_000}


def press(page, name):
    page.get_by_role("button", name=name).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def await_extraction(page):
    expect(page.get_by_role("heading", name="Extracting terms")).to_be_hidden(**EXTRACTION)
    expect(page.get_by_role("heading", name="Under review")).to_be_visible()


def review(page, keys):
    """Answer a card with each key, and return the source terms that were accepted."""
    follow(page, "Review the terms")
    headword, accepted = page.locator("#headword"), set()
    for key in keys:
        term = headword.inner_text()
        page.keyboard.press(key)
        expect(headword).not_to_have_text(term)
        if key == "Enter":
            accepted.add(term)
    expect(page.locator("#saving")).to_have_text("All saved")
    follow(page, "Overview")
    return accepted


def download(page, name, path):
    with page.expect_download() as started:
        follow(page, name)
    started.value.save_as(path)
    return path


def french_terms(tbx):
    return set(etree.parse(tbx).xpath("//langSet[@xml:lang='fr']//term/text()"))


def test_from_the_first_start_through_the_sample_to_a_glossary(server, files, open_page, axe, tmp_path):
    page = open_page()
    page.goto(server.printed(r"(\S+/setup/\S+)"))
    page.get_by_label("Username").fill("marie")
    for field in page.get_by_label("Password").all():
        field.fill(PASSWORD)
    press(page, "Create the admin")
    press(page, "Try the sample")
    expect(page.get_by_role("progressbar").first).to_be_visible()
    await_extraction(page)

    scores = page.locator(".stats div", has_text="F1").locator("dd")
    expect(scores).to_have_count(4)
    assert all(int(re.match(r"\d+", score)[0]) >= 30 for score in scores.all_inner_texts())
    assert axe(page) == []

    accepted = review(page, ["Enter", "n", "Enter", "s", "Enter"])
    assert french_terms(download(page, "Download TBX", tmp_path / "terms.tbx")) == accepted
    table = download(page, "Download CSV", tmp_path / "terms.csv").read_text("utf-8-sig")
    assert [term for term in accepted if term not in table] == []


@needs_shared
def test_from_a_real_memory_to_a_valid_tbx(page_of, tmp_path):
    page = page_of("admin")
    page.goto("/")
    follow(page, "New project")
    page.get_by_label("Name").fill("Corruption")
    page.get_by_label("Source language").select_option("fr")
    page.get_by_label("English").check()
    press(page, "Create the project")
    page.get_by_label("Files").set_input_files(SHARED / "data/corruption-fr-en/corpus.tsv")
    press(page, "Upload")
    press(page, "Extract terms")
    expect(page.get_by_role("progressbar").first).to_be_visible()
    await_extraction(page)

    accepted = review(page, ["Enter"] * 10)
    tbx = download(page, "Download TBX", tmp_path / "terms.tbx")
    assert french_terms(tbx) >= accepted
    subprocess.run([sys.executable, SHARED / "tools/check_tbx.py", tbx], check=True)
