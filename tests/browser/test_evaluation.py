import json

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from termreview.gold.entries import entries_of
from tests.fixtures.gold import GOLD_PAIRS, store_gold_pairs
from tests.fixtures.runs import SEGMENTS, store_pairs


@pytest.fixture
def visit(page_of, project):
    def open_as(name, view):
        page = page_of(name)
        page.goto(reverse(f"gold:{view}", args=[project.pk]))
        return page

    return open_as


def test_an_uploaded_gold_list_gives_figures_that_follow_the_cutoff(visit, run, axe):
    page = visit("manager", "sets")
    text = "fr\ten\n" + "\n".join(map("\t".join, GOLD_PAIRS))
    page.locator("#gold-file").set_input_files(
        {"name": "gold.tsv", "mimeType": "text/plain", "buffer": text.encode()}
    )
    page.get_by_label("Exhaustive").check()
    page.get_by_role("button", name="Upload the gold list").click()
    expect(page.get_by_role("link", name="See the scores")).to_be_visible()
    assert axe(page) == []
    page.get_by_role("link", name="See the scores").click()
    expect(page.locator("#f1")).to_have_text("70.6%")
    assert axe(page) == []

    for _ in range(5):
        page.get_by_label("Move the cut-off").press("ArrowLeft")
    expect(page.locator("#headline h2")).to_have_text("The first 3 candidates")
    expect(page.locator("#recall")).to_have_text("33.3%")
    expect(page.get_by_role("link", name="Missed (6)")).to_be_visible()
    expect(page.locator("#cutoff-line")).to_have_attribute("x1", "30%")
    expect(page.locator("#cutoff-announcer")).to_contain_text("Precision 100.0%")

    page.get_by_text("Download", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="All figures as JSON").click()
    assert json.loads(download.value.path().read_text())["signature"]["cutoff"] == 3

    page.reload()
    expect(page.locator("#recall")).to_have_text("33.3%")
    page.get_by_role("button", name="Shortlist (8)").click()
    expect(page.locator("#f1")).to_have_text("70.6%")


def test_correcting_the_gold_updates_the_figures_in_place(visit, project, run):
    store_gold_pairs(project)
    page = visit("manager", "evaluation")
    page.get_by_role("link", name="Wrong (2)").click()
    page.get_by_role("button", name="Add to gold : disque disc").click()
    expect(page.locator("#precision")).to_have_text("87.5%")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#precision")).to_have_text("75.0%")
    expect(page.get_by_role("button", name="Add to gold : disque disc")).to_be_focused()


def test_two_people_annotate_by_keyboard_and_by_pointer(visit, project, axe):
    store_pairs(project, [("plaquette de frein", "brake pad")], SEGMENTS[3:4])
    page = visit("reviewer", "sets")
    page.get_by_role("button", name="Start annotating").click()
    expect(page.get_by_label("Remplacez")).to_be_focused()
    page.wait_for_load_state()
    for key in ["ArrowRight", "ArrowRight", "Space", "ArrowRight", "ArrowRight", "Space", "Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_role("alert").filter(has_text="in both sentences")).to_be_visible()
    expect(page.get_by_label("French term")).to_have_value("plaquette de frein")
    for key in ["ArrowRight", "ArrowRight", "ArrowRight", "Space", "ArrowRight", "Space", "Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_role("listitem")).to_contain_text("plaquette de frein → brake pad")
    assert axe(page) == []
    page.keyboard.press("Shift+Enter")
    expect(page.get_by_text("All the segments are annotated.")).to_be_visible()
    assert entries_of(project.gold_sets.get()) == [("plaquette de frein", "brake pad")]

    page = visit("colleague", "sets")
    page.get_by_role("button", name="Annotate the same segments").click()
    for count, words in enumerate([["plaquette", "frein", "brake", "pad"], ["frein", "brake"]], 1):
        page.wait_for_load_state()
        for word in words:
            page.locator(".word", has_text=word).click()
        page.get_by_role("button", name="Link").click()
        expect(page.get_by_role("listitem")).to_have_count(count)
    page.get_by_role("button", name="Segment finished").click()
    page.get_by_role("button", name="Measure agreement").click()
    expect(page.locator(".figure")).to_have_text(["100.0%", "50.0%", "66.7%"])
    assert axe(page) == []


def test_judging_a_sample_by_keyboard(visit, run, axe):
    page = visit("reviewer", "evaluation")
    page.get_by_role("link", name="Judge a sample").click()
    page.get_by_role("button", name="Start judging").click()
    expect(page.locator("#judging mark").first).to_be_visible()
    assert axe(page) == []
    for judged, key in zip([0, 1, 0, 1, 2, 3, 4, 5, 6, 7], "nuyyyyyynn", strict=True):
        expect(page.get_by_text(f"{judged} of 8 judged")).to_be_visible()
        page.wait_for_load_state()
        page.keyboard.press(key)
    expect(page.get_by_text("6 of 8 right. 95% interval: 40.9% to 92.9%.")).to_be_visible()
    assert axe(page) == []
